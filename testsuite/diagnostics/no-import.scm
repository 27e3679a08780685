;; Without an import there is one error, and not one for each name.
;; RUN: jird check %s
;; STATUS: 1
(define x 1)
(display x)
;; CHECK: no-import.scm:4:1: error: a program must start with an import, such as (import (scheme base))
;; CHECK-NOT: error:
