;; Another path of :std/text/utf32.
(import :std/text/utf32)
(export (import: :std/text/utf32))
