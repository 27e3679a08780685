;; Printing data.
(define-library (scheme write)
  (import (jird ports))
  (export display write write-shared write-simple))
