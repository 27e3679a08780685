;; RUN: jird ir --after=escapes %s
(import (scheme base) (scheme read) (scheme write))
(define (product items so-far return)
  (cond ((null? items) so-far)
        ((pair? (car items))
         (product (cdr items) (call/cc (lambda (k) (product (car items) so-far k))) return))
        ((zero? (car items)) (return 0))
        (else (product (cdr items) (* so-far (car items)) return))))
(write (call/cc (lambda (k) (product (read) 1 k))))
(write (product (read) 1 list))
;; CHECK-NOT: call-with-current-continuation
;; CHECK: fn $main
;; CHECK-NOT: call-with-current-continuation
