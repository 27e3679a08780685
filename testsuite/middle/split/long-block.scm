;; RUN: jird ir --after=split %s
;; RUN: jird ir -O0 --after=split %s
;; Five hundred additions in a row become pieces joined by jumps.
(import (scheme base))
(define-syntax double
  (syntax-rules ()
    ((_ () x ...) (+ x ...))
    ((_ (a b ...) x ...) (double (b ...) x ... x ...))))
(define (sum x) (double (1 2 3 4 5 6 7 8 9) x))
(raise sum)
;; CHECK-LABEL: fn $sum
;; CHECK: jump()
;; CHECK: %+
;; CHECK: return
