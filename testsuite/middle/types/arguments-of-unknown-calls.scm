;; RUN: jird ir --after=types %s
(import (scheme base) (scheme read) (scheme write))
(define (twice x) (* x 2.0))
(define (half x) (/ x 2.0))
(write ((vector-ref (vector twice half) (read)) 1.5))
;; CHECK-LABEL: fn $main
;; CHECK-NOT: check procedure
;; CHECK-LABEL: fn $twice
;; CHECK-NOT: check
;; CHECK: %fl*(
