;; Another path of :std/markup/xml.
(import :std/markup/xml)
(export (import: :std/markup/xml))
