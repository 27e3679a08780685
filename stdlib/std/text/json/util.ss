;; Another path of :std/text/json.
(export (import: :std/text/json))
