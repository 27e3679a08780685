;; What a transformer can ask of the expander.
prelude: :gerbil/core/base
(import (only-in :jird/eval %position) ./class-info ./contexts ./syntax-objects ./syntax-lists)
(export syntax-local-value (rename: syntax-local-value syntax-local-e)
        syntax-local-class-type-info?
        (rename: syntax-local-introduce syntax-local-rewrap)
        core-expand core-expand1 core-expand-head eval-syntax core-quote-syntax core-identifier=?
        resolve-identifier binding? binding-id runtime-binding? top-binding? module-binding?
        syntax-binding? syntax-binding-e)

(def (not-a-keyword id)
  (raise-syntax-error #f "not bound by `defsyntax`" id id))

(def keyword-tag (list 'keyword))
(def unbound-tag (list 'unbound))

;; What `defsyntax` has bound the identifier to. A keyword that is not bound to a value gets a
;; transformer that has the expander take one step.
(def (syntax-local-value id (otherwise : :procedure := not-a-keyword))
  (def (as-use stx) (if (stx-pair? stx) (cons id (stx-cdr stx)) id))
  (def (transform stx) (%core-expand1 (stx-wrap-source (as-use stx) (stx-source stx)) #f))
  (let (value (%syntax-local-value id keyword-tag unbound-tag))
    (cond ((eq? value keyword-tag) transform)
          ((eq? value unbound-tag) (otherwise id))
          ((and (pair? value) (eq? (car value) keyword-tag))
           (%class-type-info as-use (cdr value)))
          (else value))))

;; Whether it is an identifier that names a class.
(def (syntax-local-class-type-info? stx (is? (lambda (info) #t)))
  (and (identifier? stx)
       (let (info (syntax-local-value stx (lambda (id) #f)))
         (and (class-type-info? info) (is? info)))))

(def (context-position)
  (let (context (current-expander-context))
    (and context (%position context))))

;; The form with all of its macros expanded, in Gerbil's core notation.
(def (core-expand stx (expression? #f)) (%core-expand stx (context-position)))

;; The form after one step of its macro.
(def (core-expand1 stx) (%core-expand1 stx (context-position)))

;; The form, expanded until its head is no macro.
(def (core-expand-head stx) (%core-expand-head stx (context-position)))

;; Evaluates a syntax object.
(def (eval-syntax stx (expression? #f)) (eval stx))

;; The syntax, with its names fixed to what they mean now.
(def (core-quote-syntax stx (source #f))
  (%seal-syntax (stx-wrap-source stx source)))

(define-record-type binding
  (make-binding kind id identifier)
  binding?
  (kind binding-kind)
  (id binding-id)
  (identifier binding-identifier))

;; Its binding, or #f.
(def (resolve-identifier id)
  (let (found (%binding-of id))
    (and found (make-binding (car found) (cdr found) id))))

(def (binding-of-kind? object kinds)
  (and (binding? object) (memq (binding-kind object) kinds) #t))

;; Whether it is the binding of a variable.
(def (runtime-binding? object) (binding-of-kind? object '(local top module)))

;; Whether it is the binding of a variable of a top level or a module.
(def (top-binding? object) (binding-of-kind? object '(top module)))
;; Whether it is the binding of a variable of a module.
(def (module-binding? object) (binding-of-kind? object '(module)))
;; Whether it is the binding of a keyword.
(def (syntax-binding? object) (binding-of-kind? object '(syntax)))

;; What `syntax-local-value` gives for the binding's identifier.
(def (syntax-binding-e found) (syntax-local-value (binding-identifier found)))

;; Whether it is bound to the name, or to one in a list of them.
(def (core-identifier=? id names)
  (let* ((found (resolve-identifier id))
         (name (if found (binding-id found) (stx-e id))))
    (if (list? names) (and (memq name names) #t) (eq? name names))))
