;; RUN: jird ir --skip types %s
(import (scheme base) (scheme read) (scheme write))
(define p (read))
(let ((p p)) (write (cons (cdr p) (car p))))
;; CHECK-LABEL: fn $main
;; CHECK: check pair
;; CHECK: check pair
