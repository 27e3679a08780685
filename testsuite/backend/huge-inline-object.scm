;; RUN: jird run -O0 %s
;; A vector that generated code allocates can be larger than a chunk of the old space.
(import (scheme base) (scheme write))
(define-syntax double
  (syntax-rules ()
    ((_ () x ...) (vector x ...))
    ((_ (a b ...) x ...) (double (b ...) x ... x ...))))
(define (make x) (double (1 2 3 4 5 6 7 8 9 10 11 12 13) x x x x x))
(define v (make (vector-ref (make-vector 1 'a) 0)))
(define (churn n keep) (if (= n 0) keep (churn (- n 1) (cons (make-vector 10 n) keep))))
(define kept (churn 30000 (list 0)))
(define large (make-vector 100000 0))
(define (count i bad)
  (if (= i (vector-length v)) bad (count (+ i 1) (if (eq? (vector-ref v i) 'a) bad (+ bad 1)))))
(write (list (count 0 0) (length kept)))
;; CHECK: (0 30001)
