;; Timeouts as in Gerbil 0.18: #f, seconds from now, or a time.
(export make-timeout timeout?)

;; The time at which a timeout ends, or `none` for #f.
(def (make-timeout timeout (none absent-obj))
  (if timeout (timeout->time timeout) none))

(def (timeout? object) => :boolean (or (not object) (real? object) (time? object)))
