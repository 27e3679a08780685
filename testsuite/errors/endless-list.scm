;; The recursion becomes a loop whose way out is never taken, and whose list is never read.
;; RUN: JIRD_HEAP_MAX=16M jird run %s
;; RUN: JIRD_HEAP_MAX=16M jird run --interpret %s
;; STATUS: 70
(import (scheme base))
(define (up-to-zero n) (if (< n 0) '() (cons n (up-to-zero (+ n 1)))))
(up-to-zero 0)
;; CHECK: error: out of memory
