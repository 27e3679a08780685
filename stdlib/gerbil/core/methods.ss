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

;; The object's method of that name, or #f.
(def (method-ref object (name : :symbol)) (%optional object name #f))

;; The object's method of that name. It is an error if there is none.
(def (checked-method-ref object (name : :symbol)) (%required object name #f))

(def (%bound method object) (and method (lambda arguments (apply method object arguments))))

;; The method as a procedure that passes the object, or #f.
(def (bound-method-ref object (name : :symbol)) (%bound (%optional object name #f) object))

;; The method as a procedure that passes the object. It is an error if there is none.
(def (checked-bound-method-ref object (name : :symbol)) (%bound (%required object name #f) object))

;; Calls the object's method of that name.
(def call-method
  (case-lambda
    ((object (name : :symbol)) ((%required object name #f) object))
    ((object (name : :symbol) a) ((%required object name #f) object a))
    ((object (name : :symbol) a b) ((%required object name #f) object a b))
    ((object (name : :symbol) . arguments) (apply (%required object name #f) object arguments))))

;; The method of that name that comes after the class on the object's precedence list, or #f.
(def (next-method class object (name : :symbol)) (%optional object name (%class->type class)))

;; Calls what `next-method` gives.
(def (call-next-method class object (name : :symbol) . arguments)
  (apply (%required object name (%class->type class)) object arguments))

;; The first method of that name on the precedence list of the class, or #f.
(def (find-method class object (name : :symbol))
  (%expose-methods)
  (%lookup (%class->type class) object name #f))

;; The method that is bound on the class itself, or #f.
(def (direct-method-ref class object (name : :symbol))
  (or (begin (%expose-methods) (%own-method (%class->type class) name))
      (and (class-type-metaclass? class)
           (method-ref class 'direct-method-ref)
           (%ask-metaclass class object name))))

;; A new table of the methods that are bound on the class itself.
(def (class-type-methods class)
  (%expose-methods)
  (list->hash-table-eq (%type-methods (%class->type class))))

;; Binds a method of a class.
(def (bind-method! class (name : :symbol) (procedure : :procedure) (rebind? #f))
  (%bind-method! (%class->type class) name procedure rebind?))

;; Does nothing.
;;
;; A specializer may only make a method faster, and calls have no lookups left for it to save.
(def (bind-specializer! (method : :procedure) (specializer : :procedure)) (%void))

;; Makes a final class refuse further methods.
(def (seal-class! class)
  (cond ((class-type-sealed? class) (%void))
        ((not (class-type-final? class))
         (%fail-as 'user "only a final class can be sealed, unlike" (%list class)))
        (else
         (let (seal (and (class-type-metaclass? class) (method-ref class 'seal-class!)))
           (if seal (seal class))
           (class-type-seal! class)))))
