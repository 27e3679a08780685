;; The standard error classes, and ways to define and to raise more.
(import (rename-in (only-in :jird/gerbil raise %place-of %record? %type) (raise %raise-for-good)))
(export (struct-out Exception StackTrace Error RuntimeException ContractViolation UnboundKeyError
                    IOError PrematureEndOfInput Closed Timeout ContextError UnsupportedMethod)
        (rename: Closed IOClosed) (rename: Closed? IOClosed?)
        (rename: UnboundKeyError UnboundKey) (rename: UnboundKeyError? UnboundKey?)
        Error:::init! Error::display-exception contract-violation-error? unbound-key-error?
        io-error? premature-end-of-input-error? io-closed-error? timeout-error? context-error?
        unsupported-method-error? is-it-bug?
        deferror-class exception-context raise/context defraise/context check-argument
        raise-contract-violation raise-bad-argument raise-io-error raise-premature-end-of-input
        raise-io-closed raise-timeout raise-context-error raise-unsupported-method
        raise-unbound-key raise-key-error (rename: raise-bug BUG)
        dump-stack-trace? dump-stack-trace! with-exception-stack-trace
        exit-with-error exit-on-error? call-with-exit-on-error with-exit-on-error)

;; (deferror-class Class (slot ...) [predicate [constructor]])
;; (deferror-class (Class Super ...) (slot ...) [predicate [constructor]])
;; Defines a class of errors, which by default extends `Error`.
(defrules deferror-class ()
  ((recur head slots) (recur head slots #f))
  ((recur head slots predicate) (recur head slots predicate Error:::init!))
  ((_ (Class Super ...) slots #f constructor)
   (begin (defclass (Class Super ...) slots transparent: #t)
          (defmethod {:init! Class} constructor)))
  ((recur (Class Super ...) slots predicate constructor)
   (begin (recur (Class Super ...) slots #f constructor)
          ;; Whether it is an error of the class that the name stands for.
          (def (predicate value) (%record? value (%type Class)))))
  ((recur Class slots predicate constructor) (recur (Class Error) slots predicate constructor)))

(deferror-class IOError () io-error?)
(deferror-class (PrematureEndOfInput IOError) () premature-end-of-input-error?)
(deferror-class (Closed IOError) () io-closed-error?)
(deferror-class Timeout () timeout-error?)
(deferror-class ContextError () context-error?)
(deferror-class UnsupportedMethod () unsupported-method-error?)
(deferror-class BUG () is-it-bug?)

;; The file and line of the form, or of the datum that is given.
(defrules exception-context ()
  ((here) (%place-of here))
  ((_ here) (%place-of here)))

;; Raises the exception, with the place of this form as its `where`.
(defrules raise/context ()
  ((here exception) (raise/context exception where: here))
  ((_ exception where: here)
   (let (raised exception)
     (set! (@ raised where) (exception-context here))
     (%raise-for-good raised))))

;; Defines a macro that raises an error of a class. The first operand of the macro that this defines
;; is a name for the place, and is not evaluated.
(defrules defraise/context ()
  ((_ (name here . operands) (Class message irritants: irritants))
   (defrules name ()
     ((_ here . operands)
      (%raise-for-good
       (Class message where: (exception-context here) irritants: (cons 'here irritants)))))))

;; Raises a `ContractViolation`. Neither `here` nor the contract is evaluated.
(defraise/context (raise-contract-violation here contract irritant ...)
  (ContractViolation "contract violation" irritants: ['contract irritant ...]))

;; Raises a `ContractViolation` that says what was expected. `here` is not evaluated.
(defraise/context (raise-bad-argument here expectation irritant ...)
  (ContractViolation "contract violation" irritants: [expectation irritant ...]))

;; Raises an `IOError`. In it and its kin, `here` names the place, and is not evaluated.
(defraise/context (raise-io-error here message irritant ...)
  (IOError message irritants: [irritant ...]))

;; Raises a `PrematureEndOfInput`. `here` is not evaluated.
(defraise/context (raise-premature-end-of-input here irritant ...)
  (PrematureEndOfInput "premature end of input" irritants: [irritant ...]))

;; Raises a `Closed`.
(defraise/context (raise-io-closed here message irritant ...)
  (Closed message irritants: [irritant ...]))

;; Raises a `Timeout`. `here` is not evaluated.
(defraise/context (raise-timeout here message irritant ...)
  (Timeout message irritants: [irritant ...]))

;; Raises a `ContextError`, for an operation that the state of things does not allow.
(defraise/context (raise-context-error here message irritant ...)
  (ContextError message irritants: [irritant ...]))

;; Raises an `UnsupportedMethod`. `here` is not evaluated.
(defraise/context (raise-unsupported-method here)
  (UnsupportedMethod "unsupported method" irritants: []))

;; Raises an `UnboundKeyError`. `here` is not evaluated.
(defraise/context (raise-unbound-key here irritant ...)
  (UnboundKeyError "no value associated with key" irritants: [irritant ...]))

;; Raises an `UnboundKeyError` with a message of its own.
(defraise/context (raise-key-error here message irritant ...)
  (UnboundKeyError message irritants: [irritant ...]))

;; Raises an error that blames the program itself.
(defraise/context (raise-bug here message irritant ...)
  (BUG (string-append "BUG: " message) irritants: [irritant ...]))

;; Raises a `ContractViolation` unless the condition holds.
(defrules check-argument ()
  ((_ holds? expectation argument)
   (unless holds?
     (raise-contract-violation argument holds?
                               (string-append "bad argument; expected " expectation) argument))))

;; Whether `with-exit-on-error` exits, or else lets the error pass.
(def exit-on-error? (make-parameter #t))

;; Prints the exception, and exits with the status 2.
(def (exit-with-error exception)
  (ignore-errors (force-output))
  (ignore-errors (display-exception exception))
  (exit 2))

;; Calls the thunk, and `exit-with-error` if that raises.
(def (call-with-exit-on-error (thunk : :procedure))
  (with-catch (lambda (raised) (if (exit-on-error?) (exit-with-error raised) (raise raised)))
              thunk))

;; As `call-with-exit-on-error`, for a body.
(defrules with-exit-on-error ()
  ((_ body ...) (call-with-exit-on-error (lambda () body ...))))
