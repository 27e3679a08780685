;; The actors of Gerbil 0.18, in one process.
(export (import: ./message ./proto))
