;; Syntax objects, for procedural macros.
prelude: :gerbil/core/base
(export)
