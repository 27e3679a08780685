;; Promises.
(define-library (scheme lazy)
  (import (jird lazy))
  (export delay delay-force force make-promise promise?))
