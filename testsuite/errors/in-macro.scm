;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base) (lib stack))
(define stack '())
(pop! stack)
;; CHECK: lib/stack.sld:8:32: error: cdr: expected a pair, but got ()
