;; RUN: jird ir --after=peel %s
;; A tree recursion keeps its base case and hands the rest on. A linear one is left alone.
(import (scheme base) (scheme write))
(define (leaves t) (if (pair? t) (+ (leaves (car t)) (leaves (cdr t))) 1))
(define (depth t) (if (pair? t) (+ 1 (depth (car t))) 0))
(write (list depth leaves))
;; CHECK-LABEL: fn $leaves(
;; CHECK: test pair
;; CHECK-NOT: car
;; CHECK: call-known($leaves.2
;; CHECK: return(1)
;; CHECK-LABEL: fn $depth(
;; CHECK: call-known($depth %
;; CHECK-LABEL: fn $leaves.2(
;; CHECK: call-known($leaves %
