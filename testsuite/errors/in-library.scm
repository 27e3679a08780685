;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base) (lib stack))
(top '())
;; CHECK: lib/stack.sld:5:25: error: car: expected a pair, but got ()
