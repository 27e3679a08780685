;; Methods whose names are known only at run time.
prelude: :gerbil/core/base
(import ./classes ./dispatch ./tables)
(export method-ref checked-method-ref bound-method-ref checked-bound-method-ref call-method
        next-method call-next-method find-method direct-method-ref bind-method! bind-specializer!
        seal-class! class-type-methods)

(def (%optional object name after)
  (%expose-methods)
  (or (%cached-method object name after) (%optional-method object name after)))
(def (%required object name after)
  (%expose-methods)
  (or (%cached-method object name after) (%required-method object name after)))

(def (method-ref object (name : :symbol)) (%optional object name #f))
(def (checked-method-ref object (name : :symbol)) (%required object name #f))

(def (%bound method object) (and method (lambda arguments (apply method object arguments))))
(def (bound-method-ref object (name : :symbol)) (%bound (%optional object name #f) object))
(def (checked-bound-method-ref object (name : :symbol)) (%bound (%required object name #f) object))

(def call-method
  (case-lambda
    ((object (name : :symbol)) ((%required object name #f) object))
    ((object (name : :symbol) a) ((%required object name #f) object a))
    ((object (name : :symbol) a b) ((%required object name #f) object a b))
    ((object (name : :symbol) . arguments) (apply (%required object name #f) object arguments))))

(def (next-method class object (name : :symbol)) (%optional object name (%class->type class)))
(def (call-next-method class object (name : :symbol) . arguments)
  (apply (%required object name (%class->type class)) object arguments))

(def (find-method class object (name : :symbol))
  (%expose-methods)
  (%lookup (%class->type class) object name #f))

(def (direct-method-ref class object (name : :symbol))
  (or (begin (%expose-methods) (%own-method (%class->type class) name))
      (and (class-type-metaclass? class)
           (method-ref class 'direct-method-ref)
           (%ask-metaclass class object name))))

(def (class-type-methods class)
  (%expose-methods)
  (list->hash-table-eq (%type-methods (%class->type class))))

(def (bind-method! class (name : :symbol) (procedure : :procedure) (rebind? #f))
  (%bind-method! (%class->type class) name procedure rebind?))

;; A specializer may only make a method faster, and calls have no lookups left for it to save.
(def (bind-specializer! (method : :procedure) (specializer : :procedure)) (%void))

(def (seal-class! class)
  (cond ((class-type-sealed? class) (%void))
        ((not (class-type-final? class))
         (%fail-as 'user "only a final class can be sealed, unlike" (%list class)))
        (else
         (let (seal (and (class-type-metaclass? class) (method-ref class 'seal-class!)))
           (if seal (seal class))
           (class-type-seal! class)))))
