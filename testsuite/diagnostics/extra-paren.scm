;; One closing parenthesis too many.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(define (double x)
  (* x 2)))
;; CHECK: extra-paren.scm:6:11: error: this parenthesis closes nothing
;; CHECK-NEXT: 6 |   (* x 2)))
;; CHECK-NEXT: |           ^
