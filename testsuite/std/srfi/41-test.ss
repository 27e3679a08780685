(import :std/test :std/srfi/41 :std/iter)
(export srfi-41-test)

(def all stream->list)
(def fibonacci (stream-cons 0 (stream-cons 1 (stream-map + fibonacci (stream-cdr fibonacci)))))

(def srfi-41-test
  (test-suite "SRFI 41"
    (test-case "computes each part once, when it is needed"
      (def calls 0)
      (def s (stream (error "never") (begin (set! calls (+ calls 1)) calls)))
      (check [(stream-length s) (stream-ref s 1) (stream-ref s 1)] => '(2 1 1))
      (check (all 6 fibonacci) => '(0 1 1 2 3 5))
      (check (stream-car (stream-filter (cut > <> 20000) (stream-from 0))) => 20001))
    (test-case "builds and combines"
      (check (all (stream-append (stream-range 2 0) stream-null (stream 7))) => '(2 1 7))
      (check (all 3 (stream-zip (stream-constant 'a 'b) (stream-iterate - 1)))
             => '((a 1) (b -1) (a 1)))
      (check (all (stream-scan + 0 (stream-reverse (list->stream '(1 2))))) => '(0 2 3))
      (check (all (stream-take-while odd? (stream-drop-while even? (stream 2 1 4)))) => '(1))
      (check (for/collect (c (port->stream (open-input-string "ab"))) c) => '(#\a #\b))
      (defvalues (odds evens)
        (stream-unfolds (lambda (n) (cond ((> n 4) (values n '() '()))
                                          ((odd? n) (values (+ n 1) [n] #f))
                                          (else (values (+ n 1) #f [n]))))
                        1))
      (check [(all odds) (all evens)] => '((1 3) (2 4))))
    (test-case "matches and comprehends"
      (def (shape s) (stream-match s (() 'empty) ((a b) (< a b) 'rising) ((_ . rest) (all rest))))
      (check (map shape [stream-null (stream 1 2) (stream 2 1)]) => '(empty rising (1)))
      (check (all (stream-of y (x in (stream-range 0 4)) (odd? x) (y is (* x x)))) => '(1 9))
      (check-exception (stream-car stream-null) true)
      (check-exception (stream-match (stream 1) (() 0)) error?))))
