;; RUN: jird ir --after=ssa %s
;; A variable lives in a cell only if it is assigned.
(import (scheme base) (scheme write))
(define (f a b) (set! a b) (cons a b))
(write f)
;; CHECK-LABEL: fn $f(
;; CHECK: %cell(
;; CHECK-NOT: %cell(
;; CHECK: %cell-set!(
;; CHECK: %cell-ref(
;; CHECK-NOT: %cell
;; CHECK: return(
