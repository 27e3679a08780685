;; An interpreter: a Scheme subset is analyzed into closures, which run over vector frames.
(import (scheme base) (scheme cxr) (scheme write))

(define (report label . items)
  (display label)
  (for-each (lambda (item) (display " ") (display item)) items)
  (newline))

(define globals
  (list (cons '+ +) (cons '- -) (cons '* *) (cons '< <) (cons '= =) (cons 'remainder remainder)
        (cons 'cons cons) (cons 'car car) (cons 'cdr cdr) (cons 'null? null?)))

(define (global-cell name)
  (or (assq name globals)
      (begin (set! globals (cons (cons name #f) globals)) (car globals))))

;; Slot 0 of a frame holds its parent.
(define (locate name scope found missing)
  (let outward ((scope scope) (depth 0))
    (cond ((null? scope) (missing))
          ((memq name (car scope))
           => (lambda (tail) (found depth (+ 1 (- (length (car scope)) (length tail))))))
          (else (outward (cdr scope) (+ depth 1))))))

(define (ancestor frame depth)
  (if (= depth 0) frame (ancestor (vector-ref frame 0) (- depth 1))))

(define (analyze-variable name scope)
  (locate name scope
          (lambda (depth slot)
            (if (= depth 0)
                (lambda (frame) (vector-ref frame slot))
                (lambda (frame) (vector-ref (ancestor frame depth) slot))))
          (lambda () (let ((cell (global-cell name))) (lambda (frame) (cdr cell))))))

(define (analyze-assignment name value scope)
  (locate name scope
          (lambda (depth slot)
            (lambda (frame) (vector-set! (ancestor frame depth) slot (value frame))))
          (lambda ()
            (let ((cell (global-cell name))) (lambda (frame) (set-cdr! cell (value frame)))))))

(define (analyze-body forms scope)
  (let ((first (analyze (car forms) scope)))
    (if (null? (cdr forms))
        first
        (let ((rest (analyze-body (cdr forms) scope)))
          (lambda (frame) (first frame) (rest frame))))))

(define (analyze-lambda parameters forms scope)
  (let ((body (analyze-body forms (cons parameters scope))))
    (case (length parameters)
      ((1) (lambda (frame) (lambda (a) (body (vector frame a)))))
      ((2) (lambda (frame) (lambda (a b) (body (vector frame a b)))))
      (else (lambda (frame) (lambda arguments (body (list->vector (cons frame arguments)))))))))

(define (analyze-call f operands)
  (case (length operands)
    ((1) (let ((a (car operands))) (lambda (frame) ((f frame) (a frame)))))
    ((2) (let ((a (car operands)) (b (cadr operands)))
           (lambda (frame) ((f frame) (a frame) (b frame)))))
    (else (lambda (frame) (apply (f frame) (map (lambda (operand) (operand frame)) operands))))))

(define (analyze e scope)
  (define (sub part) (analyze part scope))
  (cond ((symbol? e) (analyze-variable e scope))
        ((not (pair? e)) (lambda (frame) e))
        (else
         (case (car e)
           ((quote) (let ((datum (cadr e))) (lambda (frame) datum)))
           ((if) (let ((test (sub (cadr e))) (yes (sub (caddr e))) (no (sub (cadddr e))))
                   (lambda (frame) (if (test frame) (yes frame) (no frame)))))
           ((lambda) (analyze-lambda (cadr e) (cddr e) scope))
           ((set!) (analyze-assignment (cadr e) (sub (caddr e)) scope))
           ((define) (sub `(set! ,(caadr e) (lambda ,(cdadr e) ,@(cddr e)))))
           ((let) (sub `((lambda ,(map car (cadr e)) ,@(cddr e)) ,@(map cadr (cadr e)))))
           (else (analyze-call (sub (car e)) (map sub (cdr e))))))))

(define (interpret e) ((analyze e '()) #f))

(for-each
 interpret
 '((define (choose n k) (if (= k 0) 1 (if (= k n) 1 (+ (choose (- n 1) k) (choose (- n 1) (- k 1))))))
   (define (range a b) (if (< a b) (cons a (range (+ a 1) b)) '()))
   (define (keep ok? l)
     (if (null? l) l (if (ok? (car l)) (cons (car l) (keep ok? (cdr l))) (keep ok? (cdr l)))))
   (define (sieve l)
     (if (null? l)
         l
         (let ((p (car l))) (cons p (sieve (keep (lambda (n) (< 0 (remainder n p))) (cdr l)))))))
   (define (fold f total l) (if (null? l) total (fold f (f total (car l)) (cdr l))))
   (define (counter total) (lambda (step) (set! total (+ total step)) total))
   (define (repeat n f) (f n) (if (= n 0) (f 0) (repeat (- n 1) f)))))

(report "choose:" (interpret '(choose 24 12)))
(report "primes:" (interpret '(fold + 0 (sieve (range 2 20000)))))
(report "counter:" (interpret '(repeat 3000000 (counter 0))))
