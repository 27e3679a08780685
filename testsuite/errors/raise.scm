;; Circular data is printed with labels.
;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(define items (list 1))
(set-cdr! items items)
(raise items)
;; CHECK: raise.scm:8:1: error: uncaught exception: #0=(1 . #0#)
