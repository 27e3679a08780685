;; Macros that check the types of arguments.
;; For the library's own use.
(import :std/error)
(export defcheck-argument-type check-argument-boolean check-argument-fixnum check-argument-fx>=0
        check-argument-vector check-argument-u8vector check-argument-string check-argument-pair
        check-argument-list check-argument-procedure)

;; Defines `check-argument-TYPE` for each type, whose predicate is `TYPE?`.
(defrule (defcheck-argument-type type ...)
  (begin (define-check type) ...))

(defrule (define-check type)
  (with-id ((check type "check-argument-" type) (test type type "?"))
    ;; Raises a contract violation unless each argument is of this type.
    (defrule (check argument (... ...))
      (begin (check-argument (test argument) (symbol->string 'type) argument) (... ...)))))

(defcheck-argument-type boolean fixnum fx>=0 vector u8vector string pair list procedure)
