;; Another path of :std/text/utf16.
(import :std/text/utf16)
(export (import: :std/text/utf16))
