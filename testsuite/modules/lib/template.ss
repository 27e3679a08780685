(import (for-template "numbers"))
(export sum-form)
(def (sum-form) #'(+ one two))
