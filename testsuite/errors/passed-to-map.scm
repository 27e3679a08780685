;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(map list-ref '((a b) (c)) '(1 1))
;; CHECK: passed-to-map.scm:5:1: error: list-ref: index 1 is past the end of (c)
