;; RUN: jird ir --after=types %s
;; A bound holds only for the vector that was measured.
(import (scheme base) (scheme write))
(define (f v w)
  (do ((i 0 (+ i 1))) ((>= i (vector-length v))) (vector-set! w i 0)))
(write f)
;; CHECK-LABEL: fn $f(
;; CHECK: check-index(
;; CHECK-NEXT: vector-set!(
