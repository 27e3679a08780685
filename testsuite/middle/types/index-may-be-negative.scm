;; RUN: jird ir --after=types %s
;; Being below the length is not enough.
(import (scheme base))
(define (f v i) (and (exact-integer? i) (< i (vector-length v)) (vector-ref v i)))
(raise f)
;; CHECK-LABEL: fn $f(
;; CHECK: check-index(
;; CHECK-NEXT: vector-ref(
