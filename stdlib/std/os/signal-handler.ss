;; Thunks that are called, each time in a new thread, when a signal comes.
(import (only-in :jird/gerbil %catch-signal! %take-signal %wait-for-signal) :gerbil/core/scheduler
        ./error)
(export add-signal-handler! remove-signal-handler!)

(def handlers (make-hash-table-eqv))
(def lock (make-mutex 'signal-handlers))
;; It runs only while there are handlers, or else no deadlock would be seen.
(def dispatcher #f)

(def (dispatch)
  (%hold-switches!)
  (let (signal (%take-signal))
    (cond ((= signal 0) (%wait-for-signal +inf.0))
          (else (%release-switches!)
                (alet (thunk (hash-get handlers signal)) (spawn/name 'signal-handler thunk)))))
  (dispatch))

;; Has the thunk called, in a new thread, whenever the signal comes. It replaces the handler that
;; the signal has.
(def (add-signal-handler! (signal : :fixnum) (thunk : :procedure)) => :void
  (with-lock lock
    (lambda ()
      (check-os-error (%catch-signal! signal #t) (add-signal-handler! signal))
      (hash-put! handlers signal thunk)
      (unless dispatcher
        (set! dispatcher (spawn-thread dispatch 'signals (make-thread-group 'signals #f))))))
  #!void)

;; The signal has its default action again.
(def (remove-signal-handler! (signal : :fixnum)) => :void
  (with-lock lock
    (lambda ()
      (when (hash-key? handlers signal)
        (check-os-error (%catch-signal! signal #f) (remove-signal-handler! signal))
        (hash-remove! handlers signal)
        (when (= (hash-length handlers) 0)
          (thread-terminate! dispatcher)
          (set! dispatcher #f)))))
  #!void)
