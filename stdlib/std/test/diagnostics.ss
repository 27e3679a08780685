;;; What the compiler says of some code, for suites.
(import (only-in :jird/gerbil %diagnostics-of))
(export diagnostics-of)

;; A list of the names of the errors and warnings that the forms get, as the body of a module.
(defrule (diagnostics-of form ...)
  (%diagnostics-of form ...))
