;; RUN: jird ir --after=types %s
;; A variable that starts as a flonum and meets only flonums stays one round a loop.
(import (scheme base))
(define (f items)
  (let loop ((items items) (x 1.0))
    (if (pair? items) (loop (cdr items) (* x 0.5)) x)))
(raise f)
;; CHECK-LABEL: fn $f(
;; CHECK: ; any flonum
;; CHECK: %fl*(
