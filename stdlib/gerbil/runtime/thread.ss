;; Gerbil's path to the part of the prelude that is about threads.
prelude: :gerbil/core/base
(export (%public-out (import: ../core/concurrency)))
