;; Gerbil's path to the parameters of :std/text/json.
(export (import: ./options))
