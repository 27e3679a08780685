;; RUN: jird ir --after=types %s
;; Each path proves that p is a pair, so the accessor after the join needs no check.
(import (scheme base) (scheme write))
(define (f p flag)
  (if flag (write (car p)) (write (cdr p)))
  (set-car! p 0))
(raise f)
;; CHECK-LABEL: fn $f(
;; CHECK: check pair(
;; CHECK: check pair(
;; CHECK-NOT: check pair(
;; CHECK: return(
