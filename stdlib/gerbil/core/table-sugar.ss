;; Hash tables written out. Keys are quasiquoted.
prelude: :gerbil/core/base
(import ./tables)
(export hash hash-eq hash-eqv)

(defrule (%table-of make (key value) ...)
  (let (table (make))
    (hash-put! table `key value) ...
    table))

;; A table that compares with equal?. The keys are quasiquoted.
(defrule (hash (key value) ...) (%table-of make-hash-table (key value) ...))

;; A table that compares with eq?. The keys are quasiquoted.
(defrule (hash-eq (key value) ...) (%table-of make-hash-table-eq (key value) ...))

;; A table that compares with eqv?. The keys are quasiquoted.
(defrule (hash-eqv (key value) ...) (%table-of make-hash-table-eqv (key value) ...))
