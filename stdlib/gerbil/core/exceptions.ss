;; Exceptions. Primitives and R7RS code raise failures, which have no class: a handler that is
;; installed here gets an instance in place of one.
prelude: :gerbil/core/base
(import (prefix-in (only-in :gerbil/core/base raise with-exception-handler) %plain-)
        ./dispatch ./instances (only-in ./parameters make-parameter) ./slots
        (only-in ./printing display write)
        (only-in ./serial-numbers %numbering))
(export #t (rename: Exception::t exception::t) (rename: Error::t error::t)
        (rename: with-catch with-exception-catcher))

;; The class that all exceptions extend.
(defclass Exception ())

;; A mixin for exceptions that keep the continuation of their raise.
(defclass StackTrace (continuation) id: gerbil#StackTrace::t)

;; What `error` raises.
(defclass (Error StackTrace Exception) (message irritants where)
  id: gerbil#Error::t constructor: :init! transparent: #t)

;; What a contract raises.
(defclass (ContractViolation Error) ())

;; What `hash-ref` raises for a missing key.
(defclass (UnboundKeyError Error) ())

;; What code that does not compile raises.
(defclass (SyntaxError Error) ())

;; What a cast to an interface raises.
(defclass (CastError Error) ())

;; The failure of a primitive, as in `(car 1)`.
(defclass (RuntimeException StackTrace Exception) (exception)
  id: gerbil#RuntimeException::t transparent: #t)

(def (%message-text message)
  (if (string? message) message (%describe-raised (%make-error message '()))))

(defmethod {:init! Error}
  (lambda (self message . slots)
    (set! self.message (%message-text message))
    (set! self.irritants '())
    (%init-by-name self slots)))

;; Raises an `Error`. It never returns, even if a handler does.
(def (error message . irritants)
  (%plain-raise (%instance Error #f (%message-text message) irritants #f)))

;; Calls the current handler on any value, and returns what that returns.
(def (raise value) (raise-continuable (%trace-raise value)))

(def (%as-instance value)
  (defrules from-failure ()
    ((_ Class)
     (%instance Class value (%message-text (error-object-message value))
                (error-object-irritants value) #f)))
  (let (kind (and (%failure? value) (%failure-kind value)))
    (cond ((not kind) value)
          ((eq? kind 'user) (from-failure Error))
          ((eq? kind 'contract) (from-failure ContractViolation))
          ((eq? kind 'unbound-key) (from-failure UnboundKeyError))
          ((eq? kind 'syntax) (from-failure SyntaxError))
          (else (%instance RuntimeException value value)))))

;; Calls the thunk. A raise in it calls the handler, where it is raised.
(def (with-exception-handler (handler : :procedure) (thunk : :procedure))
  (%plain-with-exception-handler (lambda (value) (handler (%as-instance value))) thunk))

;; Calls the thunk. If that raises, it is left, and the handler gives the result.
(def (with-catch (handler : :procedure) (thunk : :procedure))
  (guard (value (else (handler (%as-instance value)))) (thunk)))

;; The procedure that `raise` would call.
;;
;; Root 1 is the list of handlers. Without any, raising ends the program.
(def (current-exception-handler)
  (if (null? (%root 1)) %plain-raise (car (%root 1))))

;; Whether it is an `Exception`, as errors and the failures of primitives are.
;;
;; A failure reaches these through an R7RS handler, or from the slot of a RuntimeException.
(def (exception? value) (or (Exception? value) (%failure? value)))

;; Whether it is an `Error`, which the failure of a primitive is not.
(def (error? value) (Error? (%as-instance value)))
;; Whether it is a `ContractViolation`.
(def (contract-violation-error? value) (ContractViolation? (%as-instance value)))
;; Whether it is an `UnboundKeyError`.
(def (unbound-key-error? value) (UnboundKeyError? (%as-instance value)))
;; Whether it is a `SyntaxError`.
(def (syntax-error? value) (SyntaxError? (%as-instance value)))
;; Whether it is a `CastError`.
(def (interface-cast-error? value) (CastError? value))

;; Its message, or #f.
(def (error-message value)
  (if (error-object? value)
      (error-object-message value)
      (slot-ref value 'message (lambda (object name) #f))))

;; The values that it is about, or #f.
(def (error-irritants value) (and (error-object? value) (error-object-irritants value)))

;; The `where` of an `Error`, or #f.
(def (error-trace value) (and (Error? value) (Error-where value)))

;; Whether an exception is shown with its backtrace.
(def dump-stack-trace? (make-parameter #t))

;; The calls that waited where an exception was first raised, or else those of some frames.
(def (%display-backtrace exception frames port)
  (write-string "--- continuation backtrace:\n" port)
  (write-string (%describe-calls exception frames 10 4 0) port))

(def (%display-stack-trace exception port)
  (if (and (dump-stack-trace?) (%raised-place exception)) (%display-backtrace exception #f port)))

(defmethod {display-exception Error}
  (lambda (self port)
    (write-string "*** ERROR IN " port)
    (display (or self.where (%raised-place self) "?") port)
    (write-string " [" port)
    (display (car (%type-spec (%type-of self))) port)
    (write-string "]: " port)
    (display self.message port)
    (newline port)
    (if (pair? self.irritants)
        (begin (write-string "--- irritants: " port)
               (for-each (lambda (irritant) (write irritant port) (write-char #\space port))
                         self.irritants)
               (newline port)))
    (%display-stack-trace self port)))

(def (%display-plainly value port)
  (cond ((error-object? value) (write-string (%describe-raised value) port))
        (else (write-string "This object was raised: " port)
              (write value port)))
  (newline port))

(defmethod {display-exception RuntimeException}
  (lambda (self port)
    (write-string (or (%describe-type-error self %numbering) (%describe-raised self)) port)
    (newline port)
    (%display-stack-trace self port)))

;; Prints an exception, by its method `display-exception` if it has one.
(def (display-exception value (port : :port := (current-error-port)))
  (let* ((raised (%as-instance value))
         (method (%method raised 'display-exception #f %optional-method)))
    ((or method %display-plainly) raised port)))

;; For the report of what nothing has caught, where a type error keeps the wording of other reports.
(def (%report-exception value port)
  (parameterize ((dump-stack-trace? #f))
    ((if (eq? (%failure-kind value) 'type) %display-plainly display-exception) value port)))
