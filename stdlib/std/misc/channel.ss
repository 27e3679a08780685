;; :std/sync/channel, under its path in Gerbil 0.18.
(export (import: :std/sync/channel))
