;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(error "No such user:" "ann" '(7 #\x))
;; CHECK: error.scm:5:1: error: No such user: "ann" (7 #\x)
