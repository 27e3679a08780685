;; Hash tables written out. Keys are quasiquoted.
prelude: :gerbil/core/base
(import ./tables)
(export hash hash-eq hash-eqv)

(defrule (%table-of make (key value) ...)
  (let (table (make))
    (hash-put! table `key value) ...
    table))

(defrule (hash (key value) ...) (%table-of make-hash-table (key value) ...))
(defrule (hash-eq (key value) ...) (%table-of make-hash-table-eq (key value) ...))
(defrule (hash-eqv (key value) ...) (%table-of make-hash-table-eqv (key value) ...))
