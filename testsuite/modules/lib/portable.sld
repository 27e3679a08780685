(define-library (lib portable)
  (import (scheme base) (lib numbers))
  (export six (rename key: key))
  (begin (define six (twice three)) (define key: 'name:)))
