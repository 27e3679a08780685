;; Predicates to follow `:~`, and the forms that Gerbil builds `using` of.
prelude: :gerbil/core/base
(import (only-in ./exceptions ContractViolation))
(export #t (rename: using with-class) (rename: using with-interface) (rename: using with-contract))

;; Raises a `ContractViolation`.
(def (raise-contract-violation-error message context: (context #f) contract: (contract #f)
                                     value: (value #f))
  (raise (%instance ContractViolation #f message [contract: contract value: value] context)))

;; Raises a `ContractViolation`. Only the value is evaluated.
(defrule (contract-violation! context contract value)
  (raise-contract-violation-error "contract violation" context: 'context contract: 'contract
                                  value: value))

;; The value, unless it is #f, which is a contract violation.
(defrule (check-nil! value)
  (or value (raise-contract-violation-error "nil dereference" contract: 'value)))

;; A predicate that accepts #f, and what the test does.
(def ((maybe (test : :procedure)) value) (or (not value) (test value)))

;; A predicate for the fixnums from `start` up to `end`, which is excluded.
(def ((in-range? (start : :real) (end : :real)) value)
  (and (%fixnum? value) (<= start value) (< value end)))

;; A predicate for the fixnums from `start` to `end`, which is included.
(def ((in-range-inclusive? (start : :real) (end : :real)) value)
  (and (%fixnum? value) (<= start value end)))

;; A predicate for the lists whose elements all pass the test.
(def ((list-of? (test : :procedure)) value)
  (and (list? value)
       (let all ((rest value))
         (or (null? rest) (and (test (car rest)) (all (cdr rest)))))))
