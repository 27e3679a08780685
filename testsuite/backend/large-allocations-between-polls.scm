;; Each vector fits the limit and together they do not, with no poll between them.
;; RUN: JIRD_HEAP_MAX=64M jird run %s
;; RUN: JIRD_HEAP_MAX=64M jird run -O0 %s
(import (scheme base) (scheme write))
(define size (vector-ref (make-vector 1 7000000) 0))
(define-syntax large (syntax-rules () ((_) (make-vector size 0))))
(write (guard (e (#t 'caught))
         (length (list (large) (large) (large) (large) (large) (large) (large) (large) (large)))))
;; CHECK: caught
