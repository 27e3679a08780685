;; RUN: jird run %s
;; RUN: JIRD_GC_STRESS=1000 jird run -O0 %s
;; A frame with more slots than one mask word describes, both pointers and raw doubles, survives
;; collections.
(import (scheme base) (scheme write))
(define kept '())
(define (churn n)
  (if (= n 0) 0 (begin (set! kept (make-vector 1000 kept)) (+ 1 (churn (- n 1))))))
(define-syntax holding
  (syntax-rules ()
    ((_ n () (pair ...) (real ...))
     (begin (churn 3000) (list (+ (car pair) ...) (+ real ...))))
    ((_ n (k more ...) (pair ...) (real ...))
     (let ((p (list (+ n k))) (x (* 0.5 (inexact (+ n k)))))
       (set! kept p)
       (holding n (more ...) (p pair ...) (x real ...))))))
(define (run n)
  (holding n (1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
              33 34 35 36 37 38 39 40 41)
           () ()))
(write (run (length kept)))
;; CHECK: (861 430.5)
