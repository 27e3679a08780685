(export triple (for-syntax quadruple))
(def (triple x) (* 3 x))
(begin-syntax (def (quadruple x) (* 4 x)))
