;; The callback's own calls do not take the blame.
;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(define (shout s) (string-append s "!"))
(map (lambda (s) (shout s)) '("a" "b" . "c"))
;; CHECK: after-callback.scm:7:1: error: map: expected a proper list, but it ends in "c"
