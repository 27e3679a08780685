;; RUN: jird ir --after=specialize %s
(import (scheme base) (scheme read) (scheme write))
(define (walk n k) (if (= n 0) (k 0) (walk (- n 1) (lambda (v) (walk v k)))))
(write (walk (read) abs))
;; CHECK: fn $walk
;; CHECK-NOT: fn $walk
