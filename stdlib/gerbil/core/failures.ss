;; Gambit's predicates for the ways in which a primitive can fail.
prelude: :gerbil/core/base
(import (prefix-in (only-in :gerbil/core/base raise with-exception-handler) %plain-) ./exceptions)
(export #t (rename: %plain-raise r7rs-raise) (rename: %plain-raise abort)
        (rename: raise-continuable r7rs-raise-continuable)
        (rename: %plain-with-exception-handler r7rs-with-exception-handler))

(defrules %defkinds ()
  ((_ (name kind) ...) (begin (def (name value) (eq? (%failure-kind value) 'kind)) ...)))

;; Whether it is the exception that a primitive raises for this kind of failure.
(%defkinds
 (type-exception? type)
 (range-exception? range)
 (divide-by-zero-exception? divide-by-zero)
 (wrong-number-of-arguments-exception? arity)
 (wrong-number-of-values-exception? values)
 (unknown-keyword-argument-exception? keyword)
 (unbound-global-exception? unbound)
 (unbound-key-exception? unbound-key)
 (unbound-os-environment-variable-exception? unbound-environment-variable)
 (heap-overflow-exception? out-of-memory)
 (stack-overflow-exception? out-of-memory)
 (noncontinuable-exception? handler-returned)
 (datum-parsing-exception? read))

;; Whether it is the system's ENOENT.
;;
;; These three numbers are the same on every POSIX system in use.
(def (no-such-file-or-directory-exception? value) (eq? (%failure-code value) 2))
;; Whether it is the system's EACCES.
(def (permission-denied-exception? value) (eq? (%failure-code value) 13))
;; Whether it is the system's EEXIST.
(def (file-exists-exception? value) (eq? (%failure-code value) 17))

;; Whether it is a failure that the system reported.
(def (os-exception? value) (and (%failure-code value) #t))

(def (%of-kind is? value)
  (if (is? value) value (%violation "the value is another kind of exception" value)))

;; Its errno.
(def (os-exception-code value) (%failure-code (%of-kind os-exception? value)))
;; Its message.
(def (os-exception-message value) (error-object-message (%of-kind os-exception? value)))

;; Each gives the arguments that were at fault.
(defrule (%defarguments (name is?) ...)
  (begin (def (name value) (error-object-irritants (%of-kind is? value))) ...))

;; The arguments that were at fault.
(%defarguments
 (os-exception-arguments os-exception?)
 (type-exception-arguments type-exception?)
 (range-exception-arguments range-exception?)
 (divide-by-zero-exception-arguments divide-by-zero-exception?)
 (unknown-keyword-argument-exception-arguments unknown-keyword-argument-exception?)
 (unbound-key-exception-arguments unbound-key-exception?)
 (unbound-os-environment-variable-exception-arguments unbound-os-environment-variable-exception?)
 (no-such-file-or-directory-exception-arguments no-such-file-or-directory-exception?)
 (permission-denied-exception-arguments permission-denied-exception?)
 (file-exists-exception-arguments file-exists-exception?)
 (datum-parsing-exception-parameters datum-parsing-exception?))

;; What was raised to the handler that should not have returned.
(def (noncontinuable-exception-reason value)
  (car (error-object-irritants (%of-kind noncontinuable-exception? value))))

;; The name of the variable, as a symbol.
;;
;; The message starts with the name and a colon.
(def (unbound-global-exception-variable value)
  (let (message (error-object-message (%of-kind unbound-global-exception? value)))
    (string->symbol
     (substring message 0 (or (%string-last-index message #\: 0 (string-length message)) 0)))))

;; Raises an `UnboundKeyError`.
(def (raise-unbound-key-error where message . irritants)
  (%plain-raise (%instance UnboundKeyError #f message irritants where)))

;; As `error?`.
(def (error-exception? value) (error? value))
;; Its message.
(def (error-exception-message value) (error-object-message value))

;; Its irritants.
(def (error-exception-parameters value) (error-object-irritants value))
