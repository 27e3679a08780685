;; Gerbil's path to the part of the prelude that is about exceptions.
prelude: :gerbil/core/base
(export (%public-out (import: ../core/exceptions ../core/failures ../core/stack-traces)))
