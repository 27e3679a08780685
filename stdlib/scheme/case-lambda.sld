(define-library (scheme case-lambda)
  (import (jird core))
  (export case-lambda))
