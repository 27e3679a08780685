;; RUN: jird ir --after=types %s
;; A bound holds only for the vector that was measured.
(import (scheme base))
(define (f v w)
  (do ((i 0 (+ i 1))) ((>= i (vector-length v))) (vector-set! w i 0)))
(raise f)
;; CHECK-LABEL: fn $f(
;; CHECK: check-index(
;; CHECK-NEXT: vector-set!(
