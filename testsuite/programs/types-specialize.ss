;; User specializations and compile-time dispatch.
(import :std/types)
(export main)

(def (datum text) (read (open-input-string text)))

(def (describe x) "anything")
(define-specialization (describe (x fixnum)) string "a fixnum")
(define-specialization (describe (x number)) string "a number")
(define-specialization (describe (x (pair char any))) (string (car x) (car x)))

(defrules static-kind ()
  ((_ e) (compiler-typecase e (fixnum 'fixnum) (number 'number) (list 'list) (else 'unknown))))

(def (parameter-kind x) (static-kind x))
(def (tested-kind x) (if (flonum? x) (static-kind x) 'no))

(def calls 0)
(def (counted x) (set! calls (+ calls 1)) x)

(def (main)
  (displayln (describe 1))
  (displayln (describe 1.5))
  (displayln (describe (datum "1")))
  (displayln (describe (begin (counted 0) (cons #\z 0))))
  (displayln (car (map describe (list 1))))
  (displayln (static-kind 1) " " (static-kind 1/2) " " (static-kind (list 1)))
  (displayln (parameter-kind 1))
  (displayln (tested-kind (datum "2.5")))
  (displayln (static-kind (begin (counted 0) 1)))
  (displayln (string? (begin (counted 0) 1)))
  (displayln (compiler-typecase "s" (pair (car 5)) (string "only this clause is compiled")))
  (displayln calls)
  (let ((n (datum "4611686018427387903")))
    (when (exact-integer? n) (displayln (+ n n)))))
