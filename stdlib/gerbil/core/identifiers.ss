;; Making and checking identifiers.
prelude: :gerbil/core/base
(import ./symbols ./tables ./syntax-objects ./syntax-lists)
(export genident gentemps stx-identifier identifier-list? underscore? ellipsis?
        check-duplicate-identifiers)

;; An identifier that is the same as no other.
(def (genident (model 'g) (source #f))
  (let (name (%unwrap-syntax model))
    (stx-wrap-source (gensym (if (interned-symbol? name) name 'g))
                     (or (stx-source model) source))))

;; A new identifier for each item of a list.
(def (gentemps stx)
  (stx-map genident stx))

;; The identifier that the parts spell, as if it were written where the context was.
(def (stx-identifier context . parts)
  (datum->syntax context (apply make-symbol (syntax->datum parts)) context))

;; Whether it is a syntax list of identifiers.
(def (identifier-list? stx)
  (and (stx-list? stx) (stx-andmap identifier? stx)))

;; Whether it is the identifier `_`.
(def (underscore? stx) (eq? (%unwrap-syntax stx) '_))

;; Whether it is the identifier `...`.
(def (ellipsis? stx) (eq? (%unwrap-syntax stx) '...))

;; Raises a syntax error if two of them would bind the same name.
(def (check-duplicate-identifiers ids (form ids))
  (def seen (make-hash-table-eq))
  (stx-for-each
   (lambda (id)
     (unless (identifier? id)
       (raise-syntax-error #f "expected an identifier" form id))
     (let (namesakes (hash-ref seen (stx-e id) '()))
       (when (member id namesakes bound-identifier=?)
         (raise-syntax-error #f "duplicate identifier" form id))
       (hash-put! seen (stx-e id) (cons id namesakes))))
   ids)
  #t)
