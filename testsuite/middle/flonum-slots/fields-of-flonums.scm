;; RUN: jird ir --after=flonum-slots %s
(import (scheme base) (scheme read) (scheme write))
(define-record-type ball (make-ball x name y) ball? (x x-of set-x!) (name name-of) (y y-of))
(define balls (map (lambda (name) (make-ball 1.5 name (if name 2.5 3.5))) (read)))
(for-each (lambda (b) (set-x! b (+ (x-of b) (y-of b))) (write (name-of b))) balls)
;; CHECK: %start-flonum-slots!
;; CHECK: %start-flonum-slots!
;; CHECK: %flonum-slot
;; CHECK: %flonum-slot
;; CHECK: %set-flonum-slot!
;; CHECK: %record-ref
