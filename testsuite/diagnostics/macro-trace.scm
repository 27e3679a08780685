;; An error in a template names the uses that led to it.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(define-syntax inner (syntax-rules () ((_) (nowhere))))
(define-syntax outer (syntax-rules () ((_) (list (inner)))))
(outer)
;; CHECK: macro-trace.scm:5:45: error: `nowhere` is not defined
;; CHECK: macro-trace.scm:6:50: note: in this use of `inner`
;; CHECK: macro-trace.scm:7:1: note: in this use of `outer`
