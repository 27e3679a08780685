;; RUN: jird run %s
;; Each loop allocates more than the nursery holds without making a call: inline, by boxing a
;; flonum, and in a primitive.
(import (scheme base) (scheme write))
(define box (make-vector 1 #f))
(do ((i 0 (+ i 1))) ((= i 10000000)) (vector-set! box 0 (cons i i)))
(write box)
(do ((i 0 (+ i 1)) (x 1e300 (- x))) ((= i 10000000)) (vector-set! box 0 x))
(write box)
(do ((i 0 (+ i 1))) ((= i 5000000)) (vector-set! box 0 (+ i 1152921504606846976)))
(write box)
;; CHECK: #((9999999 . 9999999))#(-1e300)#(1152921504611846975)
