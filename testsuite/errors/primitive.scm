;; Earlier output comes first, and the source line is quoted.
;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base) (scheme read) (scheme write))
(define (double n) (* n 2))
(display (double 21))
(newline)
(double (read (open-input-string "\"21\"")))
;; CHECK: 42
;; CHECK-NEXT: primitive.scm:6:20: error: *: expected a number, but got "21"
;; CHECK-NEXT: (define (double n) (* n 2))
;; CHECK-NEXT: {{\| {20}\^}}
