package: ignored
(import "numbers")
(export main)
(def (early) (late))
(def (late) one)
(def first-answer (early))
(def (late) two)
[first-answer (early)]
