;; Evaluation at run time.
prelude: :gerbil/core/base
(export (import: ./contexts ./show-expansion))
