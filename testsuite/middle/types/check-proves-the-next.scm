;; RUN: jird ir --after=types %s
;; One accessor proves that p is a pair, so the other needs no check.
(import (scheme base) (scheme write))
(define (f p) (cons (cdr p) (car p)))
(write f)
;; CHECK-LABEL: fn $f(
;; CHECK: check pair(
;; CHECK-NOT: check
;; CHECK: return(
