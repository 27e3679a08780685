;; :std/sync/barrier, under its path in Gerbil 0.18.
(export (import: :std/sync/barrier))
