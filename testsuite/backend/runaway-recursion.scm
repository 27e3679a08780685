;; RUN: JIRD_HEAP_MAX=64M jird run %s
;; A recursion with no base case keeps its frames, and so ends in an error, though no call returns.
(import (scheme base) (scheme write))
(define (f n) (+ 1 (f (+ n 1))))
(display (guard (e (#t (error-object-message e))) (f 0)))
;; CHECK: out of memory
