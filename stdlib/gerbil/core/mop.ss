;; Classes, methods and exceptions.
prelude: :gerbil/core/base
(export)
