;; Gerbil's path to the part of the prelude that is about classes.
prelude: :gerbil/core/base
(export (%public-out (import: ../core/classes ../core/class-making ../core/instances ../core/methods
                              ../core/slots ../core/system-classes)))
