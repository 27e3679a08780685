;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(define (try handler) (handler 3))
(try 'skip)
;; CHECK: not-a-procedure.scm:5:23: error: handler: expected a procedure, but got skip
