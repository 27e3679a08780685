;; RUN: jird ir --after=types %s
;; A slot has the types of what any class of its family stores, and one check serves the ancestors.
(defstruct body (mass tag))
(defstruct (moon body) (orbit))
(def (f b) [(moon-orbit b) (* (body-mass b) 2.0) (* (body-tag b) 2.0)])
(def (g b x) (moon-tag-set! b x))
(raise [f g (body 1.0 2.0) (moon 3.0 4.0 5.0)])
;; CHECK-LABEL: fn $f(
;; CHECK: check-record(
;; CHECK-NOT: check-record(
;; CHECK: = %fl*(
;; CHECK: = %*(
