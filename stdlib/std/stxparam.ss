;; Syntax parameters: keywords whose meaning a macro can change for the code inside its use.
(export defsyntax-parameter defsyntax-parameter* syntax-parameterize
        (for-syntax syntax-parameter? syntax-parameter-value))

(begin-syntax
  ;; `syntax-parameterize` binds the key, without marks, so that every use inside sees it.
  (defstruct syntax-parameter (key default))

  (def (parameter-named id)
    (let (parameter (syntax-local-value id false))
      (unless (syntax-parameter? parameter)
        (raise-syntax-error #f "not a syntax parameter" id id))
      parameter))

  (def (key-of parameter)
    (syntax-local-introduce (syntax-parameter-key parameter)))

  (def (value-of parameter)
    (syntax-local-value (key-of parameter) (lambda (_) (syntax-parameter-default parameter))))

  (def (syntax-parameter-value id)
    (value-of (parameter-named id)))

  (defmethod {apply-macro-expander syntax-parameter}
    (lambda (self stx) (core-apply-expander (value-of self) stx))))

;; Defines a syntax parameter, with its default value.
(defrule (defsyntax-parameter name default)
  (defsyntax name (make-syntax-parameter (gensym 'name) default)))

;; `keyword` stands for the syntax that is the value of `parameter`.
(defrules defsyntax-parameter* ()
  ((_ keyword parameter)
   (defsyntax-parameter* keyword parameter "the syntax parameter has no value here"))
  ((_ keyword parameter message)
   (begin
     (defsyntax-parameter parameter #f)
     (defsyntax (keyword stx)
       (or (and (identifier? stx) (syntax-parameter-value (quote-syntax parameter)))
           (raise-syntax-error #f message stx))))))

;; Expands the body with other values in the syntax parameters.
(defsyntax (syntax-parameterize stx)
  (syntax-case stx ()
    ((_ ((name value) ...) body more ...)
     (with-syntax (((key ...) (map (lambda (id) (key-of (parameter-named id))) #'(name ...))))
       #'(let-syntax ((key value) ...) body more ...)))))
