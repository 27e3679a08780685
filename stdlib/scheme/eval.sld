;; Evaluating data.
(define-library (scheme eval)
  (import (jird eval))
  (export environment eval))
