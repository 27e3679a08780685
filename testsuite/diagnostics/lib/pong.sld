(define-library (lib pong)
  (import (lib ping)))
