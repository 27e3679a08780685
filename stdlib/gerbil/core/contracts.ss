;; Predicates to follow `:~`, and the forms that Gerbil builds `using` of.
prelude: :gerbil/core/base
(import (only-in ./exceptions ContractViolation))
(export #t (rename: using with-class) (rename: using with-interface) (rename: using with-contract))

(def (raise-contract-violation-error message context: (context #f) contract: (contract #f)
                                     value: (value #f))
  (raise (%instance ContractViolation #f message [contract: contract value: value] context)))

(defrule (contract-violation! context contract value)
  (raise-contract-violation-error "contract violation" context: 'context contract: 'contract
                                  value: value))

(defrule (check-nil! value)
  (or value (raise-contract-violation-error "nil dereference" contract: 'value)))

(def ((maybe (test : :procedure)) value) (or (not value) (test value)))

(def ((in-range? (start : :real) (end : :real)) value)
  (and (%fixnum? value) (<= start value) (< value end)))

(def ((in-range-inclusive? (start : :real) (end : :real)) value)
  (and (%fixnum? value) (<= start value end)))

(def ((list-of? (test : :procedure)) value)
  (and (list? value)
       (let all ((rest value))
         (or (null? rest) (and (test (car rest)) (all (cdr rest)))))))
