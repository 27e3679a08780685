(export count!)
(display "stock runs\n")
(def count 0)
(def (count!) (set! count (+ count 1)) count)
