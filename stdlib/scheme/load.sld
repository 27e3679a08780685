;; Evaluating files.
(define-library (scheme load)
  (import (jird eval))
  (export load))
