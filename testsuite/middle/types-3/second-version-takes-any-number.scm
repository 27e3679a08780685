;; RUN: jird ir --after=types-3 %s
;; The version for other numbers keeps its checks.
(import (scheme base))
(define (f v)
  (let ((a (vector-ref v 0)) (b (vector-ref v 1)))
    (+ (* a a) (* b b) (* a b) (* a 0.5))))
(raise f)
;; CHECK-LABEL: fn $f(
;; CHECK: check number(
;; CHECK: = %*(
