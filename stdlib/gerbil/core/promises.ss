;; Gerbil's promises are those of R7RS, but are made from thunks.
prelude: :gerbil/core/base
(import ./protect)
(export make-promise make-atomic-promise delay-atomic)

;; A promise of what the thunk gives.
(def (make-promise (thunk : :procedure)) (delay (thunk)))

;; A promise whose thunk cannot be entered again once it is left.
(def (make-atomic-promise (thunk : :procedure)) (delay (with-unwind-protect thunk %void)))

;; As `delay`, but the expression cannot be entered again once it is left.
(defrule (delay-atomic value) (make-atomic-promise (lambda () value)))
