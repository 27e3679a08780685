;; Transcendental functions, and tests for infinities.
(define-library (scheme inexact)
  (import (jird core) (jird numbers))
  (export acos asin atan cos exp finite? infinite? log nan? sin sqrt tan))
