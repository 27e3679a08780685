;; :std/sync/wg, under its path in Gerbil 0.18.
(export (import: :std/sync/wg))
