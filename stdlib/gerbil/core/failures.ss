;; Gambit's predicates for the ways in which a primitive can fail.
prelude: :gerbil/core/base
(import ./exceptions)
(export #t)

(defrules %defkinds ()
  ((_ (name kind) ...) (begin (def (name value) (eq? (%failure-kind value) 'kind)) ...)))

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

;; These three numbers are the same on every POSIX system in use.
(def (no-such-file-or-directory-exception? value) (eq? (%failure-code value) 2))
(def (permission-denied-exception? value) (eq? (%failure-code value) 13))
(def (file-exists-exception? value) (eq? (%failure-code value) 17))

(def (os-exception? value) (and (%failure-code value) #t))

(def (%os-exception value)
  (if (os-exception? value) value (%violation "the value must be an os-exception" value)))
(def (os-exception-code value) (%failure-code (%os-exception value)))
(def (os-exception-message value) (error-object-message (%os-exception value)))
(def (os-exception-arguments value) (error-object-irritants (%os-exception value)))

(def (error-exception? value) (error? value))
(def (error-exception-message value) (error-object-message value))
(def (error-exception-parameters value) (error-object-irritants value))
