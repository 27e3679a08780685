;; One unchecked write means that the slot's contract proves nothing.
(export text-length spoil!)

(defstruct Label ((text : :string)))

(def (text-length (label : Label)) (string-length label.text))
(def (spoil! (label : Label) value) (slot-set! label 'text value))
