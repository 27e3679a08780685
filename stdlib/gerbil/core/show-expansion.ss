;; For looking at what a macro does.
prelude: :gerbil/core/base
(import (only-in ./expansion core-expand core-expand1)
        (only-in ./printing pretty-print)
        (only-in ./syntax-objects syntax->datum))
(export @expand @expand1)

(def (show expansion)
  (pretty-print (syntax->datum expansion))
  expansion)

;; Prints and gives the whole expansion of the form.
(defrule (@expand form) (show (core-expand 'form)))

;; Prints and gives the first step of its expansion.
(defrule (@expand1 form) (show (core-expand1 'form)))
