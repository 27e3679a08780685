;; RUN: jird ir --after=types %s
;; An index that counts up to a vector's length needs no check and cannot overflow.
(import (scheme base) (scheme write))
(define (f v)
  (do ((i 0 (+ i 1))) ((>= i (vector-length v))) (vector-set! v i 0)))
(write f)
;; CHECK-LABEL: fn $f(
;; CHECK-NOT: check-index
;; CHECK: vector-set!(
;; CHECK-NEXT: %small+(
