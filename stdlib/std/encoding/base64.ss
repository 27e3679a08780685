;; Another path of :std/text/base64.
(import :std/text/base64)
(export (import: :std/text/base64))
