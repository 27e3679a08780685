;; RUN: jird ir --after=scalars-2 %s
;; Once its checks are gone, a record that is only read is never made.
(import (scheme base))
(define-record-type point (make-point x y) point? (x point-x) (y point-y))
(define (f a b) (point-y (make-point a b)))
(raise f)
;; CHECK-LABEL: fn $f(
;; CHECK-NEXT: return(
