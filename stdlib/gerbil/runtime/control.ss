;; Gerbil's path to the part of the prelude that is about control.
prelude: :gerbil/core/base
(export (%public-out (import: ../core/protect ../core/promises ../core/keywords)))
