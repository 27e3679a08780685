;; A library procedure is blamed on its caller, whose frame is gone.
;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(define (middle s) (string-copy s 2 9))
(middle "hello")
;; CHECK: tail-call.scm:6:20: error: string-copy: expected an end from 2 to 5, but got 9
