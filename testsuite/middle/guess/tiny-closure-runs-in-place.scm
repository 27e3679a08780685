;; RUN: jird ir --after=guess %s
(import (scheme base) (scheme read) (scheme write))
(define (compile e)
  (if (pair? e)
      (let ((a (compile (car e))) (b (compile (cdr e)))) (lambda () (cons (a) (b))))
      (lambda () e)))
(write ((compile (read))))
;; CHECK: has-code $lambda
;; CHECK-NEXT: branch(
;; CHECK: captured 0(
;; CHECK: call(
