;; RUN: jird ir --after=specialize %s
(import (scheme base) (scheme read) (scheme write))
(define (walk f tree) (if (pair? tree) (cons (walk f (car tree)) (walk f (cdr tree))) (f tree)))
(let ((scale (read)))
  (write (walk (lambda (x) (* x scale)) (walk abs (read)))))
;; CHECK-NOT: call(
;; CHECK: fn $walk
;; CHECK-NOT: call(
;; CHECK: fn $walk
;; CHECK-NOT: call(
