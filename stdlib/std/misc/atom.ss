;; :std/sync/atom, under its path in Gerbil 0.18.
(export (import: :std/sync/atom))
