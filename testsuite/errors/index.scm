;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(define (last v) (vector-ref v (vector-length v)))
(last (vector 1 2 3))
;; CHECK: index.scm:5:18: error: vector-ref: expected an index from 0 to 2, but got 3
