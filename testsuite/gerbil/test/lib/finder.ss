(export found replace-finder!)

(def (finder) => (Maybe :fixnum) 1)
(def (found) => (Maybe :fixnum) (finder))
(defrule (replace-finder! procedure) (set! finder procedure))
