;; RUN: jird ir --after=tail-cons %s
(import (scheme base) (scheme read) (scheme write))
(define (copy items) (if (pair? items) (cons (car items) (copy (cdr items))) items))
(raise copy)
;; CHECK-LABEL: fn $copy
;; CHECK-NOT: call
;; CHECK: set-cdr!(
;; CHECK-NOT: call
;; CHECK: end
