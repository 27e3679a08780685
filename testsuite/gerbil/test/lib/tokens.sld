(define-library (lib tokens)
  (import (scheme base))
  (export token make-token token-worth)
  (begin
    (define-record-type token (make-token worth) token? (worth token-worth))))
