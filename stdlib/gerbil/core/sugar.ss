;; The prelude's macros.
prelude: :gerbil/core/base
(export)
