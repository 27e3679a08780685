;; Another path of :std/misc/path.
(import :std/misc/path)
(export (import: :std/misc/path))
