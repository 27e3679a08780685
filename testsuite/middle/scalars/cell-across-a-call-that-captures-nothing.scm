;; RUN: jird ir --after=scalars %s
(import (scheme base) (scheme read) (scheme write))
(define (depth x) (if (pair? x) (+ 1 (depth (car x))) 0))
(define (f x g) (let ((n 0)) (set! n (depth x)) (g n) n))
(raise (list f call/cc))
;; CHECK-LABEL: fn $f
;; CHECK-NOT: %cell
;; CHECK: end
