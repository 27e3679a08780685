;; Another path of :std/text/json.
(import :std/text/json)
(export (import: :std/text/json))
