;; Defining generic functions and their methods.
;; For the library's own use.
(import ./dispatch (only-in :jird/gerbil %class-object %type))
(export defgeneric (rename: define-method defmethod))

;; Defines a function that dispatches on the classes of all its arguments. The default is called if
;; no method applies.
(defrules defgeneric ()
  ((define name) (define name #f))
  ((_ name default) (def name (generic->procedure (make-generic 'name default)))))

;; (define-method (name (parameter Class) ...) body ...)
;; Adds a method to a generic function. Any other shape is the prelude's `defmethod`.
(defrules define-method ()
  ((_ (name (parameter Class) ...) body ...)
   (identifier-list? #'(name parameter ... Class ...))
   (with-id ((next name "@next-method"))
     (let (g (procedure->generic name))
       (def (method (parameter :- Class) ...)
         (def (next . arguments) (apply generic-dispatch-next g method arguments))
         (let () body ...))
       (generic-bind! g [(%class-object (%type Class)) ...] method))))
  ((_ . operands) (defmethod . operands)))
