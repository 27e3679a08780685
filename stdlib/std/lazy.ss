;; SRFI 45: promises for iterative lazy algorithms. They are the prelude's promises.
(import (rename-in (only-in :jird/lazy delay-force make-promise) (make-promise as-promise)))
(export lazy delay force eager (rename: promise? lazy?))

;; Delays an expression that gives another promise. A chain of them is forced in constant space.
(defrule (lazy expression) (delay-force (as-promise expression)))

;; A promise that has this value already.
(def (eager value) (delay value))
