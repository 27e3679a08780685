;; Another path of :std/text/base58.
(import :std/text/base58)
(export (import: :std/text/base58))
