;; Methods under other names, and as local procedures.
;; For the library's own use.
(export with-destroy defmethod/alias using-method with-methods with-class-methods with-class-method)

;; Calls the method `destroy` of the value, however the body is left.
(defrule (with-destroy value body ...)
  (let (object value)
    (try body ... (finally {destroy object}))))

;; (defmethod/alias {name (alias ...) Class} procedure option ...)
;; Binds a method under several names.
(defrule (defmethod/alias (method-keyword name (alias ...) type) procedure option ...)
  (with-id ((implementation name type "::" name))
    (defmethod (method-keyword name type) procedure option ...)
    (defmethod (method-keyword alias type) implementation option ...) ...))

;; Defines a name as the method, bound to the object.
(defrules using-method ()
  ((_ object (name method)) (def name (checked-bound-method-ref object 'method)))
  ((_ object method) (using-method object (method method))))

;; Defines each name as that method of the object's class.
(defrule (with-methods object method ...)
  (with-class-methods (class-of object) method ...))

;; Defines each name as that method of the class.
(defrule (with-class-methods value method ...)
  (begin
    (def type value)
    (with-class-method type method) ...))

;; Defines a name as that method of the class.
(defrules with-class-method ()
  ((_ type (name method)) (def name (required-method type 'method)))
  ((_ type method) (with-class-method type (method method))))

(def (required-method type name)
  (or (find-method type #f name) (error "Missing method" type name)))
