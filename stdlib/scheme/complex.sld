;; The parts of complex numbers.
(define-library (scheme complex)
  (import (jird core))
  (export angle imag-part magnitude make-polar make-rectangular real-part))
