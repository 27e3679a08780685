;; Reading data.
(define-library (scheme read)
  (import (jird ports))
  (export read))
