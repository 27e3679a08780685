;;; What a module exports, for tests that go through all of it.
;; For the library's own use.
(import (only-in :jird/gerbil %exported-values))
(export exported-values)

;; A list that pairs the name of each variable or primitive that a file exports with its value.
;; `path` is a literal string.
(defrule (exported-values path)
  (%exported-values path))
