;; Another path of :std/misc/template.
(import :std/misc/template)
(export (import: :std/misc/template))
