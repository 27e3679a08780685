;; What `syntax-local-value` gives for the name of a class.
prelude: :gerbil/core/base
(import ./macro-objects ./syntax-objects ./syntax-lists)
(export %class-type-info class-type-info? !class-type-id !class-type-name !class-type-super
        !class-type-slots !class-type-precedence-list !class-type-ordered-slots !class-type-struct?
        !class-type-final? !class-type-system? !class-type-metaclass !class-type-constructor-method
        !class-type-descriptor !class-type-constructor !class-type-predicate !class-type-accessors
        !class-type-mutators !class-type-unchecked-accessors !class-type-unchecked-mutators
        !class-type-slot-types !class-type-slot-defaults !class-type-slot-contracts)

(defclass (class-info macro-object) (fields))

;; What `syntax-local-value` gives for a class, from the expander's description.
(def (%class-type-info transformer description)
  (make-class-info macro: transformer fields: (list->vector (syntax->list description))))

;; Whether it is what `syntax-local-value` gives for the name of a class.
(def (class-type-info? object) (class-info? object))

(def (%info-field info position) (vector-ref (class-info-fields info) position))
(def (%identifier-or-false stx) (and (identifier? stx) stx))
(def (%by-slot stx)
  (stx-map (lambda (entry) (cons (stx-e (stx-car entry)) (stx-cdr entry))) stx))

(defrule (%define-fields (name position convert) ...)
  ;; Reads a part of what `syntax-local-value` gives for the name of a class.
  (begin (def (name info) (convert (%info-field info position))) ...))

(%define-fields
 (!class-type-id 0 syntax->datum)
 (!class-type-name 1 syntax->datum)
 (!class-type-super 2 syntax->list)
 (!class-type-slots 3 syntax->datum)
 (!class-type-precedence-list 4 syntax->list)
 (!class-type-ordered-slots 5 syntax->datum)
 (!class-type-struct? 6 syntax->datum)
 (!class-type-final? 7 syntax->datum)
 (!class-type-system? 8 syntax->datum)
 (!class-type-metaclass 9 %identifier-or-false)
 (!class-type-constructor-method 10 syntax->datum)
 (!class-type-descriptor 11 values)
 (!class-type-constructor 12 values)
 (!class-type-predicate 13 values)
 (!class-type-accessors 14 %by-slot)
 (!class-type-mutators 15 %by-slot)
 (!class-type-unchecked-accessors 16 %by-slot)
 (!class-type-unchecked-mutators 17 %by-slot)
 (!class-type-slot-types 18 %by-slot)
 (!class-type-slot-defaults 19 %by-slot)
 (!class-type-slot-contracts 20 %by-slot))
