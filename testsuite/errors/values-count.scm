;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(call-with-values (lambda () (apply values (list 1 2 3))) (lambda (a b) a))
;; CHECK: values-count.scm:5:1: error: call-with-values: expected 2 values, but got 3
