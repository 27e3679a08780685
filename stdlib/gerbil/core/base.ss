;; What the modules of the prelude are written in: the built-in forms, the primitives and the
;; procedures of R7RS. A built-in form replaces a macro of the same name.
prelude: :jird/gerbil
(import (group-in :jird syntax numbers lists control chars vectors bytevectors strings ports lazy
                  system))
(export (import: :jird/syntax :jird/numbers :jird/lists :jird/control :jird/chars :jird/vectors
                 :jird/bytevectors :jird/strings :jird/ports :jird/lazy :jird/system :jird/gerbil))
