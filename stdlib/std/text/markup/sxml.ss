;; Another path of :std/markup/sxml.
(import :std/markup/sxml)
(export (import: :std/markup/sxml))
