;; RUN: jird ir --after=escapes %s
;; The recursion has frames to drop, so returning would not do.
(import (scheme base) (scheme read) (scheme write))
(define (product items return)
  (cond ((null? items) 1)
        ((zero? (car items)) (return 0))
        (else (* (car items) (product (cdr items) return)))))
(write (call/cc (lambda (k) (product (read) k))))
;; CHECK: call-with-current-continuation
