;; Each step is the same.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(define-syntax again (syntax-rules () ((_ x) (again x))))
(define (main)
  (again 0))
;; CHECK: endless-loop.scm:7:3: error: the expansion of `again` does not end
