;; RUN: jird ir --after=speculate %s
;; Arithmetic that probably meets flonums gets a version behind tests for them.
(import (scheme base))
(define (f v)
  (let ((a (vector-ref v 0)) (b (vector-ref v 1)))
    (+ (* a a) (* b b) (* a b) (* a 0.5))))
(raise f)
;; CHECK-LABEL: fn $f(
;; CHECK: test flonum(
;; CHECK: return(
