;; Gerbil's promises are those of R7RS, but are made from thunks.
prelude: :gerbil/core/base
(import ./protect)
(export make-promise make-atomic-promise delay-atomic)

(def (make-promise (thunk : :procedure)) (delay (thunk)))

(def (make-atomic-promise (thunk : :procedure)) (delay (with-unwind-protect thunk %void)))

(defrule (delay-atomic value) (make-atomic-promise (lambda () value)))
