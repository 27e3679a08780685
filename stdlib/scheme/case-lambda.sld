;; Procedures with a clause for each number of arguments.
(define-library (scheme case-lambda)
  (import (jird core))
  (export case-lambda))
