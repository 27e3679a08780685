(export show)

(def (show . items)
  (write items)
  (newline))
