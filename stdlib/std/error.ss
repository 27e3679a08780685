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

(defrules deferror-class ()
  ((recur head slots) (recur head slots #f))
  ((recur head slots predicate) (recur head slots predicate Error:::init!))
  ((_ (Class Super ...) slots #f constructor)
   (begin (defclass (Class Super ...) slots transparent: #t)
          (defmethod {:init! Class} constructor)))
  ((recur (Class Super ...) slots predicate constructor)
   (begin (recur (Class Super ...) slots #f constructor)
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

(defrules raise/context ()
  ((here exception) (raise/context exception where: here))
  ((_ exception where: here)
   (let (raised exception)
     (set! (@ raised where) (exception-context here))
     (%raise-for-good raised))))

;; The first operand of the macro that this defines is a name for the place, and is not evaluated.
(defrules defraise/context ()
  ((_ (name here . operands) (Class message irritants: irritants))
   (defrules name ()
     ((_ here . operands)
      (%raise-for-good
       (Class message where: (exception-context here) irritants: (cons 'here irritants)))))))

(defraise/context (raise-contract-violation here contract irritant ...)
  (ContractViolation "contract violation" irritants: ['contract irritant ...]))
(defraise/context (raise-bad-argument here expectation irritant ...)
  (ContractViolation "contract violation" irritants: [expectation irritant ...]))
(defraise/context (raise-io-error here message irritant ...)
  (IOError message irritants: [irritant ...]))
(defraise/context (raise-premature-end-of-input here irritant ...)
  (PrematureEndOfInput "premature end of input" irritants: [irritant ...]))
(defraise/context (raise-io-closed here message irritant ...)
  (Closed message irritants: [irritant ...]))
(defraise/context (raise-timeout here message irritant ...)
  (Timeout message irritants: [irritant ...]))
(defraise/context (raise-context-error here message irritant ...)
  (ContextError message irritants: [irritant ...]))
(defraise/context (raise-unsupported-method here)
  (UnsupportedMethod "unsupported method" irritants: []))
(defraise/context (raise-unbound-key here irritant ...)
  (UnboundKeyError "no value associated with key" irritants: [irritant ...]))
(defraise/context (raise-key-error here message irritant ...)
  (UnboundKeyError message irritants: [irritant ...]))
(defraise/context (raise-bug here message irritant ...)
  (BUG (string-append "BUG: " message) irritants: [irritant ...]))

(defrules check-argument ()
  ((_ holds? expectation argument)
   (unless holds?
     (raise-contract-violation argument holds?
                               (string-append "bad argument; expected " expectation) argument))))

(def exit-on-error? (make-parameter #t))

(def (exit-with-error exception)
  (ignore-errors (force-output))
  (ignore-errors (display-exception exception))
  (exit 2))

(def (call-with-exit-on-error (thunk : :procedure))
  (with-catch (lambda (exception) (if (exit-on-error?) (exit-with-error exception) (raise exception)))
              thunk))

(defrules with-exit-on-error ()
  ((_ body ...) (call-with-exit-on-error (lambda () body ...))))
