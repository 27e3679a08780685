;; Nothing reads the list, but a loop with no way out keeps it, and so ends.
;; RUN: JIRD_HEAP_MAX=32M jird run %s
;; RUN: JIRD_HEAP_MAX=32M jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(define (grow items) (grow (cons 1 items)))
(grow '())
;; CHECK: endless-allocation-unused.scm:6:{{[0-9]+}}: error: out of memory
