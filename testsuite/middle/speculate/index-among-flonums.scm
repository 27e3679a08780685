;; RUN: jird ir --after=speculate %s
;; An index shares its vectors with flonums, and is still not taken for one.
(import (scheme base) (scheme read) (scheme write))
(define (scale! v picks)
  (let ((skip (vector-ref picks 0)))
    (do ((i 0 (+ i 1))) ((= i (vector-length v)))
      (unless (= i skip) (write (if (< skip i) (> skip i) (<= skip i)))))
    (vector-set! v 0 1.5)))
(write scale!)
;; CHECK-LABEL: fn $scale!
;; CHECK-NOT: test flonum
;; CHECK: end
