;; Gerbil's path to the part of the prelude that is about versions.
prelude: :gerbil/core/base
(export (%public-out (import: ../core/version)))
