;; Shows an exception together with the calls that are waiting where it is raised.
prelude: :gerbil/core/base
(import ./continuations ./exceptions ./parameters)
(export dump-stack-trace! with-exception-stack-trace display-exception-in-context)

;; Prints the exception, and the calls that wait in the continuation.
(def (dump-stack-trace! continuation exception (port : :port := (current-error-port)))
  (%report-exception exception port)
  (%display-backtrace exception (%frames-of continuation) port))

;; Calls the thunk, and prints a backtrace where it raises.
(def (with-exception-stack-trace (thunk : :procedure) (port : :port := (current-error-port)))
  (with-exception-handler
   (lambda (exception)
     (if (dump-stack-trace?) (continuation-capture dump-stack-trace! exception port))
     (raise exception))
   thunk))

;; As `display-exception`. An exception knows its own place, so the continuation adds nothing.
(def (display-exception-in-context exception continuation (port : :port := (current-error-port)))
  (display-exception exception port))
