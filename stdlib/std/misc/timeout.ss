;; Timeouts as in Gerbil 0.18: #f, seconds from now, or a time.
(import (only-in :std/time/timeout timeout?))
(export make-timeout timeout?)

;; The time at which a timeout ends, or `none` for #f.
(def (make-timeout timeout (none absent-obj))
  (if timeout (timeout->time timeout) none))
