;; Gerbil's data types, and their notation.
prelude: :gerbil/core/base
(export (import: ./symbols ./numeric-vectors ./hashing ./tables ./gambit-tables ./printing
                 ./char-sets ./serializing ./serial-numbers)
        (rename: set-box! box-set!))
