;; RUN: jird ir --after=unroll %s
(import (scheme base) (scheme read) (scheme write))
(define (sum items) (if (null? items) 0 (+ (car items) (sum (cdr items)))))
(raise sum)
;; CHECK-LABEL: fn $sum
;; CHECK: test null(
;; CHECK: test null(
;; CHECK: call-known($sum
;; CHECK-NOT: call
