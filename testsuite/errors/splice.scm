;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(define (wrap items) `(begin ,@items end))
(wrap 5)
;; CHECK: splice.scm:5:30: error: expected a list, but got 5
