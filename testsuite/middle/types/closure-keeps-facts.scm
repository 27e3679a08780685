;; RUN: jird ir --after=types %s
;; The closure is made where p is known to be a pair.
(import (scheme base))
(define (f p) (and (pair? p) (lambda () (car p))))
(raise f)
;; CHECK-LABEL: fn $f(
;; CHECK-NOT: check pair(
;; CHECK: car(
