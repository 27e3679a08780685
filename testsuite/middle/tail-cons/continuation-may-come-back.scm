;; RUN: jird ir --after=tail-cons %s
(import (scheme base) (scheme read) (scheme write))
(define (each f items) (if (pair? items) (cons (f (car items)) (each f (cdr items))) '()))
(raise (list each call/cc))
;; CHECK-LABEL: fn $each
;; CHECK-NOT: set-cdr!
;; CHECK: call-known($each
