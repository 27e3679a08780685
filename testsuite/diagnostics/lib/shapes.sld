(define-library (lib shapes)
  (import (scheme base))
  (export square-area)
  (begin
    (define (multiply a b) (* a b))
    (define (square-area side) (multiply side side))))
