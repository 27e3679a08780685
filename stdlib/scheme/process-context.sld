;; The command line, the environment, and leaving the program.
(define-library (scheme process-context)
  (import (jird core) (jird system))
  (export command-line emergency-exit exit get-environment-variable get-environment-variables))
