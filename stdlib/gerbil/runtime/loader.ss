;; Gerbil's path to the part of the prelude that is about loading modules.
prelude: :gerbil/core/base
(export (%public-out (import: ../core/contexts)))
