;; The message is about the use.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(define-syntax pairs
  (syntax-rules ()
    ((_ (a b) . more) (pairs . more))
    ((_ x . more) (syntax-error "expected a pair, but got" x))))
(pairs (1 2) (3 "four" 5))
;; CHECK: syntax-error.scm:9:1: error: expected a pair, but got (3 "four" 5)
