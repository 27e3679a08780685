(define-library (lib stack)
  (import (scheme base))
  (export top pop!)
  (begin
    (define (top stack) (car stack))
    (define-syntax pop!
      (syntax-rules ()
        ((_ stack) (set! stack (cdr stack)))))))
