;; RUN: jird ir --after=flonum-slots %s
(import (scheme base) (scheme read) (scheme write))
(define-record-type ball (make-ball x) ball? (x x-of set-x!))
(define balls (map (lambda (name) (make-ball 1.5)) (read)))
(for-each (lambda (b) (if (read) (set-x! b 0) (write (x-of b)))) balls)
;; CHECK-NOT: flonum-slot
;; CHECK: %record-ref
;; CHECK-NOT: flonum-slot
