;; A faulty rule is an error even if it is never used.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(define-syntax a (syntax-rules () ((_ x x) x)))
(define-syntax b (syntax-rules () ((_ x ...) x)))
(define-syntax c (syntax-rules () ((_ x) (x ...))))
(define-syntax d (syntax-rules () ((_ x ... y ...) 1)))
(define-syntax e (syntax-rules () ((_ (x ...) (y ...)) '((x y) ...))))
(e (1 2) (3))
(a (b))
;; CHECK: bad-rules.scm:5:41: error: the pattern variable `x` appears twice
;; CHECK: bad-rules.scm:6:46: error: `x` needs as many ellipses
;; CHECK: bad-rules.scm:7:45: error: no pattern variable before this ellipsis repeats
;; CHECK: bad-rules.scm:8:47: error: a list pattern may have only one ellipsis
;; CHECK: bad-rules.scm:10:1: error: `e` repeats two sequences together, but they have 2 and 1 items
;; CHECK-NOT: error:
