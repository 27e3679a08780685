;; RUN: jird ir --after=speculate %s
;; Arithmetic that meets no flonum gets no second version.
(import (scheme base) (scheme write))
(define (f v)
  (let ((a (vector-ref v 0)) (b (vector-ref v 1)))
    (+ (* a a) (* b b) (* a b) (* a 2))))
(write f)
;; CHECK-LABEL: fn $f(
;; CHECK-NOT: test flonum
;; CHECK: {{^end}}
