;; RUN: jird ir --after=types %s
;; A counter that climbs to a length by ones is an index. One that may start past it, or step over
;; it, is not.
(import (scheme base))
(define (climbs v) (do ((i 0 (+ i 1)) (last #f (vector-ref v i))) ((= i (vector-length v)) last)))
(define (late v) (do ((i 1 (+ i 1)) (last #f (vector-ref v i))) ((= i (vector-length v)) last)))
(define (strides v) (do ((i 0 (+ i 2)) (last #f (vector-ref v i))) ((= i (vector-length v)) last)))
(raise (list climbs late strides))
;; CHECK-LABEL: fn $strides
;; CHECK: check-index
;; CHECK-LABEL: fn $late
;; CHECK: check-index
;; CHECK-LABEL: fn $climbs
;; CHECK-NOT: check-index
;; CHECK: %small+
;; CHECK-NOT: check-index
;; CHECK: end
