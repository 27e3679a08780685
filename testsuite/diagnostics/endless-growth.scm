;; Each step doubles the form.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(define-syntax again (syntax-rules () ((_ x ...) (again x ... x ...))))
(define (main)
  (again 0))
;; CHECK: endless-growth.scm:7:3: error: the expansion of `again` does not end
