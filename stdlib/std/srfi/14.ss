;; SRFI 14: sets of characters. The prelude has the same names.
(import :gerbil/core/char-sets)
(export (import: :gerbil/core/char-sets))
