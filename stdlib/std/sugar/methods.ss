;; Methods under other names, and as local procedures.
;; For the library's own use.
(export with-destroy defmethod/alias using-method with-methods with-class-methods with-class-method)

(defrule (with-destroy value body ...)
  (let (object value)
    (try body ... (finally {destroy object}))))

(defrule (defmethod/alias (method-keyword name (alias ...) type) procedure option ...)
  (with-id ((implementation name type "::" name))
    (defmethod (method-keyword name type) procedure option ...)
    (defmethod (method-keyword alias type) implementation option ...) ...))

(defrules using-method ()
  ((_ object (name method)) (def name (checked-bound-method-ref object 'method)))
  ((_ object method) (using-method object (method method))))

(defrule (with-methods object method ...)
  (with-class-methods (class-of object) method ...))

(defrule (with-class-methods value method ...)
  (begin
    (def type value)
    (with-class-method type method) ...))

(defrules with-class-method ()
  ((_ type (name method)) (def name (required-method type 'method)))
  ((_ type method) (with-class-method type (method method))))

(def (required-method type name)
  (or (find-method type #f name) (error "Missing method" type name)))
