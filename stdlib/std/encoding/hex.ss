;; Another path of :std/text/hex.
(import :std/text/hex)
(export (import: :std/text/hex))
