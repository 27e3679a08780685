;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(define (area width height) (* width height))
(define (try f) (f 3))
(try area)
;; CHECK: argument-count.scm:6:17: error: area: expected 2 arguments, but got 1
