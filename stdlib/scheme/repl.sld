(define-library (scheme repl)
  (import (jird eval))
  (export interaction-environment))
