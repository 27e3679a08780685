;; RUN: jird ir --after=types %s
(import (scheme base) (scheme read) (scheme write))
(define (twice x) (* x 2))
(define (half x) (/ x 2))
(write ((vector-ref (vector twice half) (read)) (read)))
;; CHECK-LABEL: fn $main
;; CHECK: eq?(
;; CHECK-NOT: call(
;; CHECK: end
