;; :std/sync/threads, under its path in Gerbil 0.18.
(export (import: :std/sync/threads))
