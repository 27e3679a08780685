;; Ordering symbols and keywords by their names.
(export (except-out #t define-order))

;; A comparison of two objects by their strings. No cache is kept, so none needs a lock.
(def (compare-symbolic (string-of : :procedure) (compare : :procedure) lock?)
  (lambda (a b) (compare (string-of a) (string-of b))))

(defrule (define-order Type string-of (name compare) ...)
  (begin
    (with-id ((maker name "compare-" name))
      ;; Compares their names, as `string<?` and its kin do.
      (def (name (a : Type) (b : Type)) => :boolean (compare (string-of a) (string-of b)))
      ;; The comparison of this name. The argument is ignored.
      (def (maker (lock? #f)) name))
    ...))

(define-order :symbol symbol->string
  (symbol<? string<?) (symbol<=? string<=?) (symbol>? string>?) (symbol>=? string>=?))
(define-order :keyword keyword->string
  (keyword<? string<?) (keyword<=? string<=?) (keyword>? string>?) (keyword>=? string>=?))
