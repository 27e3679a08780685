;; RUN: jird ir --after=closures %s
(import (scheme base) (scheme read) (scheme write))
(define (adders n) (do ((n n (- n 1)) (all '() (cons (lambda (x) (+ x n)) all))) ((= n 0) all)))
(write ((list-ref (adders 5) (read)) 1))
;; CHECK-LABEL: fn $main
;; CHECK: %pair-at(
;; CHECK-NOT: call(
;; CHECK: call-direct
