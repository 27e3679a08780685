;; The actors of Gerbil 0.18, in one process.
(export (import: ./actor-v18/api))
