;; RUN: jird ir --after=types %s
(import (scheme base) (scheme read) (scheme write))
(define (count-down n) (if (= n 0) '() (cons (vector n) (count-down (- n 1)))))
(define (total items) (if (null? items) 0 (+ (vector-ref (car items) 0) (total (cdr items)))))
(write (total (reverse (count-down 100))))
;; CHECK-LABEL: fn $total
;; CHECK-NOT: check
;; CHECK: end
