;; Another path of :std/text/csv.
(import :std/text/csv)
(export (import: :std/text/csv))
