;; Printing macros: each use prints one "label: result" line.
(import (only-in :std/error contract-violation-error?))
(export show show-any opaque)

(def (classify e)
  (cond ((contract-violation-error? e) 'violation)
        ((interface-cast-error? e) 'cast-error)
        (else 'other-error)))

(def (report label handler thunk)
  (let (result (with-catch handler thunk))
    (displayln label ": " result)))

;; Prints the value, or which kind of error was raised.
(defrules show ()
  ((_ label expr) (report label classify (lambda () expr))))

;; Prints the value, or `raised` where the error's class does not matter.
(defrules show-any ()
  ((_ label expr) (report label (lambda (e) 'raised) (lambda () expr))))

;; Returns its argument with an unknown static type.
(def (opaque x)
  (vector-ref (vector x) 0))
