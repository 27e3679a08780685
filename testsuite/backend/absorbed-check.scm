;; RUN: jird run %s
;; STATUS: 70
;; Arithmetic checks its operands on its slow path, and still blames the right place and value.
(import (scheme base))
(define (add a b) (+ a b))
(for-each add '(1 2.5 3) '(1 2 three))
;; CHECK: absorbed-check.scm:5:19
;; CHECK: +: expected a number, but got three
