(export main)

(defstruct Item (weight))

(def (main)
  (unless (Item? (begin (display "effect") (Item 1)))
    (display "not an item")))
