;; Gerbil's path to the procedures of the prelude that are about interfaces.
prelude: :gerbil/core/base
(import (only-in ../core/exceptions CastError CastError::t CastError? interface-cast-error?))
(export CastError CastError::t CastError? interface-cast-error? (import: ../core/interfaces))
