;; Syntax objects, for procedural macros.
prelude: :gerbil/core/base
(export (import: ./syntax-objects ./syntax-lists ./syntax-sugar ./identifiers ./expansion
                 ./macro-objects ./class-info))
