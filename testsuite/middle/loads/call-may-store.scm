;; RUN: jird ir --after=types-2 %s
(import (scheme base) (scheme read) (scheme write))
(define (f p g) (when (pair? (cdr p)) (g) (car (cdr p))))
(raise (list f set-cdr!))
;; CHECK-LABEL: fn $f
;; CHECK: call(
;; CHECK: check pair(
