;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(define width (make-parameter 80))
(width 40)
;; CHECK: parameter-call.scm:6:1: error: {{.*}}a parameter takes no arguments, but got 40
