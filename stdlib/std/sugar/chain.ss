;; Pipelines, and predicates made from values.
;; For the library's own use.
(export chain is)

;; (chain value step ...)
;; Passes a value through steps: `f`, `(f a <>)` or `(pattern expression)`. With `<>` for the value,
;; it is a procedure.
(defrules chain (<>)
  ((_ <> step ...) (lambda (input) (chain input step ...)))
  ((_ value) value)
  ((_ value step more ...) (chain (chain-step value step) more ...)))

(defrules chain-step ()
  ((_ value (pattern ()))
   (syntax-error "a step of `chain` needs an expression after its pattern"))
  ((_ value (pattern (operator operand . more)))
   (with ((pattern value)) (operator operand . more)))
  ((_ value (procedure)) (procedure value))
  ((_ value (operator operand ...)) (fill-slot value () operator operand ...))
  ((_ value procedure) (procedure value)))

(defrules fill-slot (<>)
  ((_ value (before ...) <> after ...) (without-slots (before ... value after ...) after ...))
  ((_ value (before ...) item after ...) (fill-slot value (before ... item) after ...))
  ((_ value step) (syntax-error "a step of `chain` needs a `<>` or a pattern:" step)))

(defrules without-slots (<>)
  ((_ call) call)
  ((_ call <> . _) (syntax-error "a step of `chain` may have only one `<>`"))
  ((_ call _ . more) (without-slots call . more)))

;; (is [select] value [test: same?])
;; A predicate that compares its argument, or `select` of that, with the value.
(defrules is ()
  ((_ value) (literal-test value (lambda (item) (equal? value item))))
  ((_ value test: same?) (lambda (item) (same? value item)))
  ((_ select value)
   (let (holds? (literal-test value (value-test value equal?)))
     (lambda (item) (holds? (select item)))))
  ((_ select value test: same?)
   (let (holds? (value-test value same?))
     (lambda (item) (holds? (select item))))))

;; A literal number is compared by `=`.
(defrules literal-test ()
  ((_ value otherwise)
   (stx-number? #'value)
   (lambda (item) (and (number? item) (= value item))))
  ((_ value otherwise) otherwise))

(def (value-test value same?)
  (if (procedure? value) value (lambda (item) (same? value item))))
