;; The place is that of the first raise.
;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(guard (e ((string? e) e))
  (symbol->string 5))
;; CHECK: guard-declines.scm:7:3: error: symbol->string: expected a symbol, but got 5
