;; What the library builds its ways of waiting from. runtime/prims/prelude/threads.def has the rest.
prelude: :gerbil/core/base
(import ./time)
(export %atomically %deadline %await-descriptor %await-port %forget-descriptor
        %hold-switches! %release-switches! %make-waiters %wait-in %wake-first %wake-all)

;; No other thread runs during the body, which must not raise, wait or use this form again.
(defrule (%atomically body ...)
  (begin (%hold-switches!)
         (let ((result (let () body ...)))
           (%release-switches!)
           result)))

(def (%deadline timeout) (if timeout (time->seconds (timeout->time timeout)) +inf.0))

;; These give #f at the deadline, and otherwise it is time to try again.
(def (%await-descriptor descriptor writes? deadline)
  (and (%wait-for-descriptor descriptor writes? deadline) #t))
(def (%await-port port writes? deadline) (and (%wait-for-port port writes? deadline) #t))
