;; RUN: jird ir --after=types %s
;; One accessor proves that p is a pair, so the other needs no check.
(import (scheme base))
(define (f p) (cons (cdr p) (car p)))
(raise f)
;; CHECK-LABEL: fn $f(
;; CHECK: check pair(
;; CHECK-NOT: check
;; CHECK: return(
