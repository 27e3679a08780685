;; The string swallows the parentheses, which are no second error.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(define (greet)
  (list "hello))
;; CHECK: unterminated-string.scm:6:9: error:
;; CHECK-NOT: error:
