;; The environment of the REPL.
(define-library (scheme repl)
  (import (jird eval))
  (export interaction-environment))
