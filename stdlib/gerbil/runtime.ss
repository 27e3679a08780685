;; Gerbil's runtime is all in the prelude, but for these.
(export (import: ./runtime/table ./runtime/util))
