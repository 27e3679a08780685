;; Nothing else reads the variable, but it keeps what is pushed, and so the program ends.
;; RUN: JIRD_HEAP_MAX=16M jird run %s
;; STATUS: 70
(import (scheme base))
(define items '())
(do ((i 0 (+ i 1))) ((< i 0)) (set! items (cons i items)))
;; CHECK: endless-pushing.scm:6:{{[0-9]+}}: error: out of memory
