;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(define (total) (+ tax 1))
(define price (total))
(define tax (* price 2))
;; CHECK: before-definition.scm:5:20: error: tax: used before its definition
