;; For looking at what a macro does.
prelude: :gerbil/core/base
(import (only-in ./expansion core-expand core-expand1)
        (only-in ./printing pretty-print)
        (only-in ./syntax-objects syntax->datum))
(export @expand @expand1 macro-expand macro-expand1)

;; Prints and gives the whole expansion of a datum or of syntax, or what `expand` makes of it.
(def (macro-expand form (expand : :procedure := core-expand))
  (let (expansion (expand form))
    (pretty-print (syntax->datum expansion))
    expansion))

;; As `macro-expand`, for the first step.
(def (macro-expand1 form) (macro-expand form core-expand1))

;; Prints and gives the whole expansion of the form.
(defrule (@expand form) (macro-expand 'form))
;; Prints and gives the first step of its expansion.
(defrule (@expand1 form) (macro-expand1 'form))
