;; The prelude of `#lang :gerbil/polydactyl`, where square brackets are read as parentheses.
(export (import: :gerbil/core))
