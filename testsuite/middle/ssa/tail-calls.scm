;; RUN: jird ir --after=ssa %s
;; A call in tail position has no block to return to.
(import (scheme base) (scheme write))
(define (f g) (g 1) (g 2))
(write f)
;; CHECK-LABEL: fn $f(
;; CHECK: call(%{{[0-9]+}} 1) -> b{{[0-9]+}}
;; CHECK: call(%{{[0-9]+}} 2){{$}}
