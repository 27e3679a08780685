;; RUN: jird ir --after=loads %s
(import (scheme base) (scheme read) (scheme write))
(define (f p q) (let ((old (car p))) (set-car! q 0) (list old (car p) (car q))))
(raise f)
;; CHECK-LABEL: fn $f
;; CHECK: set-car!(
;; CHECK-NEXT: = car(
;; CHECK-NEXT: cons(0 '())
