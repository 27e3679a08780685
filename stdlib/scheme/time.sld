;; The clocks.
(define-library (scheme time)
  (import (jird core))
  (export current-jiffy current-second jiffies-per-second))
