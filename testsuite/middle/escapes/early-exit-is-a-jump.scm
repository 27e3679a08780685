;; RUN: jird ir --after=escapes %s
(import (scheme base) (scheme read) (scheme write))
(define (first-even items)
  (call/cc (lambda (return) (for-each (lambda (x) (when (even? x) (return x))) items) #f)))
(write (first-even (read)))
;; CHECK-NOT: call-with-current-continuation
;; CHECK: fn $main
;; CHECK-NOT: call-with-current-continuation
