(define-library (lib ping)
  (import (lib pong)))
