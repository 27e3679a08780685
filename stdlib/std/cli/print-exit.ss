;; Ends a command as a REPL ends an evaluation: by printing the values.
(import :std/error ../misc/repr)
(export #t)

;; The procedure that prints each value.
(def value-printer (make-parameter prn))

;; Prints nothing for a lone void.
(def (print-values . results)
  (unless (equal? results [#!void]) (for-each (value-printer) results)))

;; Prints the values, and exits. The status is 1 for no values and for a lone #f, and otherwise 0.
(def (print-exit . results)
  (apply print-values results)
  (force-output)
  (exit (if (member results '(() (#f))) 1 0)))

;; Values for which `print-exit` prints nothing.
(def (silent-exit (success? #t)) (if success? (void) (values)))

;; Calls the thunk, prints its values and exits. An error gives the status 2.
(def (call-print-exit (thunk : :procedure))
  (with-exit-on-error (call-with-values thunk print-exit)))

;; As `call-print-exit`, for a body.
(defrule (begin-print-exit body ...) (call-print-exit (lambda () body ...)))
