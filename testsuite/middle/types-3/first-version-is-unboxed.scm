;; RUN: jird ir --after=types-3 %s
;; Behind its tests, the version for flonums has no generic arithmetic.
(import (scheme base))
(define (f v)
  (let ((a (vector-ref v 0)) (b (vector-ref v 1)))
    (+ (* a a) (* b b) (* a b) (* a 0.5))))
(raise f)
;; CHECK-LABEL: fn $f(
;; CHECK: test flonum(
;; CHECK-NOT: {{%[*+]\(}}
;; CHECK: %fl*(%{{[0-9]+}} {{0?}}.5)
