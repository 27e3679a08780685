;; RUN: jird ir --after=types %s
;; A loop that runs one step too far keeps its check.
(import (scheme base))
(define (f v)
  (do ((i 0 (+ i 1))) ((> i (vector-length v))) (vector-set! v i 0)))
(raise f)
;; CHECK-LABEL: fn $f(
;; CHECK: check-index(
;; CHECK-NEXT: vector-set!(
