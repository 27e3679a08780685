;; Another path of :std/parser/ll1.
(import :std/parser/ll1)
(export (import: :std/parser/ll1))
