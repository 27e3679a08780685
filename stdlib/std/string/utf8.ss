;; Another path of :std/text/utf8.
(import :std/text/utf8)
(export (import: :std/text/utf8))
