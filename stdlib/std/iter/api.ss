;; Another path of :std/iter.
(export (import: :std/iter))
