;; Keywords, boxes, numeric vectors and hash tables.
prelude: :gerbil/core/base
(export)
