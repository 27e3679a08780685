;; Makes the views that are not in the cache of their object's class. `type` is the record type of
;; an interface's views, and `names` has a list for each method: what it may be bound to.
prelude: :gerbil/core/base
(import (prefix-in (only-in :gerbil/core/base raise) %plain-) ./dispatch ./exceptions)
(export #t)

;; A view: an object with its methods for one interface.
(defstruct interface-instance (object methods) id: gerbil#interface-instance::t)

;; An interface as a value.
(defstruct interface-descriptor (%type %names) id: gerbil#interface-descriptor::t final: #t)

(def (%raw value) (if (interface-instance? value) (interface-instance-object value) value))

(def (%best-method class object names)
  (and (pair? names)
       (or (%lookup class object (car names) #f) (%best-method class object (cdr names)))))

(def (%checked-method method)
  (if (procedure? method) method (%violation "a method must be a procedure" method)))

;; A vector, or #t if one is missing.
(def (%view-methods object type names)
  (def class (%type-of object))
  (or (%known-view-methods class type)
      (let* ((found (map (lambda (names) (%best-method class object names)) names))
             (methods (if (memq #f found) #t (list->vector (map %checked-method found)))))
        (%cache-view-methods! class type methods)
        methods)))

(def (%find-view value type names)
  (let* ((object (%raw value))
         (methods (%view-methods object type names)))
    (and (vector? methods) (%record type object methods))))

;; The plain name of the first method that a class lacks, or #f.
(def (%missing-method class object names)
  (cond ((null? names) #f)
        ((%best-method class object (car names)) (%missing-method class object (cdr names)))
        (else (car (reverse (car names))))))

(def (%raise-cast-error type method culprit)
  (%plain-raise
   (%instance CastError #f
              (string-append "cannot cast to " (symbol->string (car (%type-spec type)))
                             (if method
                                 (string-append ": there is no method " (symbol->string method)
                                                " for")
                                 ":"))
              (%list culprit) #f)))

(def (%fail-cast value type names)
  (let (object (%raw value))
    (%raise-cast-error type (%missing-method (%type-of object) object names) object)))

(def (%require-methods class type names)
  (let (method (%missing-method class #f names))
    (if method (%raise-cast-error type method (%class-object class)))))
