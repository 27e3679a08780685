;; Another path of :std/misc/string.
(import :std/misc/string)
(export (import: :std/misc/string))
