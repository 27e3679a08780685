;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(define width 80)
(parameterize ((width 40)) width)
;; CHECK: parameterize.scm:6:1: error: parameterize: expected a parameter, but got 80
