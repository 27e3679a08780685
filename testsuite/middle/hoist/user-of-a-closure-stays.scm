;; RUN: jird ir --after=hoist %s
(import (scheme base) (scheme read) (scheme write))
(define (f n) (define (get) n) (list get (lambda () (list get))))
(raise f)
;; CHECK-LABEL: fn $f
;; CHECK: = lambda $get
;; CHECK: = lambda $lambda
