;;; Signatures, and code that is chosen by what the compiler knows of types.
(import (only-in :jird/gerbil %sig %compiler-typecase %define-specialization))
(export (rename: %sig sig)
        (rename: %compiler-typecase compiler-typecase)
        (rename: %define-specialization define-specialization))
