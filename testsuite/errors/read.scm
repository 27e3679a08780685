;; The message also gives the line of the data.
;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base) (scheme read))
(read (open-input-string "(a\n (b"))
;; CHECK: read.scm:6:1: error: read: line 2: unclosed parenthesis
