;; The prelude of a .ss file that is written in R7RS.
prelude: :jird/gerbil
(import (only-in :jird/core begin cond-expand include include-ci))
(export import export (rename: %define-library define-library) begin cond-expand include include-ci)
