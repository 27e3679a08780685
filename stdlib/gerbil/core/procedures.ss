;; The prelude's procedures.
prelude: :gerbil/core/base
(export)
