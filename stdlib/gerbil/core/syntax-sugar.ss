;; Sugar for transformers, over `syntax-case`.
prelude: :gerbil/core/base
(import ./syntax-objects)
(export with-syntax with-syntax* syntax/loc)

;; (with-syntax ((pattern value) ...) body ...)
;; Binds the variables of patterns, as `syntax-case` does.
(defrules with-syntax ()
  ((_ () body ...)
   (let () body ...))
  ((_ ((pattern value)) body ...)
   (syntax-case value () (pattern (let () body ...))))
  ((_ ((pattern value) ...) body ...)
   (syntax-case (vector value ...) () (#(pattern ...) (let () body ...)))))

;; (with-syntax* ((pattern value) ...) body ...)
;; As `with-syntax`, where each value sees the earlier patterns.
(defrules with-syntax* (values)
  ((_ () body ...)
   (let () body ...))
  ((_ (((values . names) value) . more) body ...)
   (let-values ((names value)) (with-syntax* more body ...)))
  ((_ (binding . more) body ...)
   (with-syntax (binding) (with-syntax* more body ...))))

;; As `syntax`, with the place of the model.
(defrule (syntax/loc model template)
  (stx-wrap-source (syntax template) (stx-source model)))
