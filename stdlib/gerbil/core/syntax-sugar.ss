;; Sugar for transformers, over `syntax-case`.
prelude: :gerbil/core/base
(import ./syntax-objects)
(export with-syntax with-syntax* syntax/loc)

(defrules with-syntax ()
  ((_ () body ...)
   (let () body ...))
  ((_ ((pattern value)) body ...)
   (syntax-case value () (pattern (let () body ...))))
  ((_ ((pattern value) ...) body ...)
   (syntax-case (vector value ...) () (#(pattern ...) (let () body ...)))))

(defrules with-syntax* (values)
  ((_ () body ...)
   (let () body ...))
  ((_ (((values . names) value) . more) body ...)
   (let-values ((names value)) (with-syntax* more body ...)))
  ((_ (binding . more) body ...)
   (with-syntax (binding) (with-syntax* more body ...))))

(defrule (syntax/loc model template)
  (stx-wrap-source (syntax template) (stx-source model)))
