;; Gerbil's path to the part of the prelude that is about hash tables.
prelude: :gerbil/core/base
(export (%public-out (import: ../core/hashing ../core/tables)))
