(define-library (grid)
  (import (scheme base))
  (export area)
  (begin (define (area w h) (guard (e (#t 'bad)) (* w h)))))
