;; Each step nests deeper.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(define-syntax again (syntax-rules () ((_ x) (list (again (+ x 1))))))
(define (main)
  (again 0))
;; CHECK: endless-nesting.scm:7:3: error: the expansion of `again` does not end
