;; Ends a command as a REPL ends an evaluation: by printing the values.
(import :std/error ../misc/repr)
(export #t)

(def value-printer (make-parameter prn))

;; Prints nothing for a lone void.
(def (print-values . results)
  (unless (equal? results [#!void]) (for-each (value-printer) results)))

;; The status is 1 for no values and for a lone #f, and otherwise 0.
(def (print-exit . results)
  (apply print-values results)
  (force-output)
  (exit (if (member results '(() (#f))) 1 0)))

;; Values for which `print-exit` prints nothing.
(def (silent-exit (success? #t)) (if success? (void) (values)))

(def (call-print-exit (thunk : :procedure))
  (with-exit-on-error (call-with-values thunk print-exit)))

(defrule (begin-print-exit body ...) (call-print-exit (lambda () body ...)))
