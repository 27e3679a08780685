;; Another path of :std/text/char-set.
(import :std/text/char-set)
(export (import: :std/text/char-set))
