;; Gerbil's ways to start a thread, and the values that each thread has to itself.
prelude: :gerbil/core/base
(import ./continuations (only-in ./exceptions dump-stack-trace? with-catch %as-instance)
        (only-in ./printing write) ./stack-traces ./tables ./thread-groups ./thread-records
        ./threads)
(export spawn spawn/name spawn/group spawn-actor spawn-thread actor-thread?
        unhandled-actor-exception-hook unhandled-actor-exception-hook-set!
        thread-local-ref thread-local-get thread-local-set! thread-local-delete!
        thread-local-table %make-actor)

(def hook #f)

;; What is called when a thread of `spawn` ends in an exception, or #f.
(def (unhandled-actor-exception-hook) hook)
;; Sets a procedure of the continuation and the exception in which a thread of `spawn` ends.
(def (unhandled-actor-exception-hook-set! (new :? :procedure)) (set! hook new))

(def (report continuation exception)
  (when (dump-stack-trace?)
    (let ((text (open-output-string)) (place (%raised-place exception)))
      (write-string "*** Unhandled exception in " text)
      (write (current-thread) text)
      (when place (write-string (string-append " at " place) text))
      (newline text)
      (dump-stack-trace! continuation exception text)
      (write-string (get-output-string text) (current-error-port))))
  (when hook (hook continuation exception)))

;; Unlike the threads of `make-thread`, these run their cleanups when they fail.
(def (unwind-and-end raised)
  (%unwind-all)
  (%end-raising raised))

(def (report-and-end raised)
  (let ((exception (%as-instance raised)))
    (continuation-capture
     (lambda (k) (with-catch (lambda (ignored) #f) (lambda () (report k exception)))))
    (unwind-and-end exception)))

(def (%make-actor thunk name group parameters)
  (using (t (%make-thread-with thunk name group (current-thread) parameters report-and-end)
            : :thread)
    (set! t.actor? #t)
    t))

;; As `spawn`, with a list of arguments, a name, and a group or #f.
;;
;; Root 2 has the bindings of parameters.
(def (spawn-actor (f : :procedure) arguments name (group :? :thread-group)) => :thread
  (: (thread-start! (%make-actor (if (null? arguments) f (lambda () (apply f arguments)))
                                 name (or group (current-thread-group)) (%root 2)))
     :thread))

;; Starts a thread that applies `f`. An exception that it does not catch is reported.
(def (spawn (f : :procedure) . arguments) => :thread (spawn-actor f arguments #!void #f))

;; As `spawn`, with a name for the thread.
(def (spawn/name name (f : :procedure) . arguments) => :thread (spawn-actor f arguments name #f))

;; As `spawn`, in a new group of that name.
(def (spawn/group name (f : :procedure) . arguments) => :thread
  (spawn-actor f arguments name (make-thread-group name)))

;; Starts a thread, which does not report an exception that it does not catch.
(def (spawn-thread (thunk : :procedure) (name #!void)
                   (group : :thread-group := (current-thread-group)))
  (thread-start! (%make-thread-with thunk name group (current-thread) (%root 2) unwind-and-end)))

;; Whether it is a thread that `spawn` or its kin started.
(def (actor-thread? value) (and (thread? value) (using (value : :thread) value.actor?)))

;; The table of this thread's own values.
(def (thread-local-table)
  (using (t (current-thread) : :thread)
    (unless t.locals (set! t.locals (make-hash-table-eq)))
    t.locals))

;; This thread's value for a key, or else the default. Without one, a missing key is an error.
(def (thread-local-ref key (default (%absent))) (hash-ref (thread-local-table) key default))

;; This thread's value for a key, or #f.
(def (thread-local-get key) (hash-get (thread-local-table) key))
;; Sets this thread's value for a key.
(def (thread-local-set! key value) (hash-put! (thread-local-table) key value))
;; Removes this thread's value for a key.
(def (thread-local-delete! key) (hash-remove! (thread-local-table) key))
