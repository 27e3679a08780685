;; Keyword arguments as a table, which is what a `#!key` parameter holds.
prelude: :gerbil/core/base
(import ./tables)
(export keyword-rest keyword-dispatch)

;; The arguments in the table, as a property list, without those of the `dropped` keywords.
(def (keyword-rest table . dropped)
  (hash-fold (lambda (keyword value rest) (if (memq keyword dropped) rest [keyword value . rest]))
             []
             table))

;; Calls `receiver` with the table and the positional arguments. `allowed` is #f, or a vector that
;; holds the keywords to accept.
(def (keyword-dispatch (allowed :? :vector) (receiver : :procedure) . arguments)
  (def (check keyword value)
    (unless (memq keyword (vector->list allowed))
      (error "Unexpected keyword argument" receiver keyword)))
  (def (receive #!key table . positional)
    (when allowed (hash-for-each check table))
    (apply receiver table positional))
  (apply receive arguments))
