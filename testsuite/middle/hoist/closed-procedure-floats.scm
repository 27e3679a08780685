;; RUN: jird ir --after=hoist %s
(import (scheme base) (scheme read) (scheme write))
(define (f n) (list (lambda (x) x) (lambda (x) n)))
(raise f)
;; CHECK-LABEL: fn $f
;; CHECK-NEXT: = lambda $
;; CHECK-NOT: = lambda
;; CHECK: cons($lambda
