;; Macros that bind or assign variables.
prelude: :gerbil/core/base
(export alet alet* and-let* rec values-set! defconst defmutable defmutable*
        def/c lambda/c case-lambda/c)

(defalias def/c def)
(defalias lambda/c lambda)
(defalias case-lambda/c case-lambda)

;; (alet ((name value) ...) body ...)
;; As `let`, but gives #f if a value is #f. A binding `(test)` binds nothing.
(defrules alet (values)
  ((_ (name value) body ...)
   (identifier? #'name)
   (alet ((name value)) body ...))
  ((_ ((values . names) value) body ...)
   (identifier-list? #'names)
   (alet (((values . names) value)) body ...))
  ((_ (binding ...) body more ...)
   (%alet (binding ...) () (let () body more ...))))

;; Gives each value a variable of its own, since all are computed before any is tested.
(defrules %alet ()
  ((_ () ((result target value) ...) body)
   (let ((result value) ...)
     (and result ... (let ((target result) ...) body))))
  ((_ ((target value) . pending) (named ...) body)
   (%alet pending (named ... (result target value)) body))
  ((_ ((test) . pending) (named ...) body)
   (%alet pending (named ... (result unused test)) body))
  ((_ (binding . _) . _)
   (syntax-error "expected a binding (name value) or a test (value), but got" binding)))

;; (alet* ((name value) ...) body ...)
;; As `let*`, but gives #f as soon as a value is #f.
(defrules alet* ()
  ((_ ()) #t)
  ((_ () body ...) (let () body ...))
  ((_ (name value) body ...)
   (identifier? #'name)
   (alet* ((name value)) body ...))
  ((_ (binding . more) body ...)
   (alet (binding) (alet* more body ...))))

(defalias and-let* alet*)

;; A value or a procedure that can refer to itself by the name.
(defrules rec (values)
  ((_ (values name ...) value)
   (letrec ((values name ...) value) (values name ...)))
  ((_ (name . parameters) body ...)
   (let () (def (name . parameters) body ...) name))
  ((_ name value)
   (letrec ((name value)) name)))

;; Assigns one result of the value to each target.
(defrule (values-set! target ... value)
  (%values-set! (target ...) () value))

(defrules %values-set! ()
  ((_ () ((result target) ...) value)
   (let ((values result ...) value) (set! target result) ... #!void))
  ((_ (target . pending) (named ...) value)
   (%values-set! pending (named ... (result target)) value)))

;; Gives a literal or a quoted datum a name.
(defrules defconst (quote)
  ((_ name (quote datum))
   (defrules name ()
     (use (identifier? #'use) ((... ...) 'datum))))
  ((_ name datum)
   (not (or (identifier? #'datum) (stx-pair? #'datum)))
   (defconst name 'datum)))

;; A variable that any module may assign, with a contract on the values that it is given.
(defrule (defmutable name value contract ...)
  (begin
    (%define-mutable held name value contract ...)
    (defsyntax name
      (identifier-rules (set!)
        ((set! _ new) (with-id ((store! name name "-set!")) (store! new)))
        ((_ . operands) (held . operands))
        (_ held)))))

;; As `defmutable`, but `(name)` gives the value.
(defrule (defmutable* name value contract ...)
  (begin
    (%define-mutable held name value contract ...)
    (def (name) held)))

(defrules %define-mutable ()
  ((_ held name value) (%define-mutable held name value : :t))
  ((_ held name value contract ...)
   (begin
     (def held value)
     (with-id ((store! name name "-set!"))
       (def (store! (new contract ...)) (set! held new))))))
