;; The recursion becomes a loop that never returns its list. It must still run out of memory.
;; RUN: JIRD_HEAP_MAX=16M jird run %s
;; RUN: JIRD_HEAP_MAX=16M jird run --interpret %s
;; STATUS: 70
(import (scheme base) (scheme write))
(define (from n) (cons n (from (+ n 1))))
(write (car (from 0)))
;; CHECK: no-base-case.scm:6:{{[0-9]+}}: error: out of memory
