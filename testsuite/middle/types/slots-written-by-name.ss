;; RUN: jird ir --after=types %s
;; A write by name may reach any slot.
(defstruct body (mass))
(def (f b) (* (body-mass b) 2.0))
(raise [f slot-set! (body 1.0)])
;; CHECK-LABEL: fn $f(
;; CHECK: = %*(
