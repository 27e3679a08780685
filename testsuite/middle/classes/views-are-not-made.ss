;; RUN: jird ir %s
;; With all methods in sight, dispatch is a test for the class, and no view is made.
(export main)
(interface Sized (size))
(defstruct Small ())
(defstruct Large ())
(defmethod {size Small} (lambda (self) 1))
(defmethod {size Large} (lambda (self) 2))
(def (measure (thing : Sized)) (thing.size))
(def (main . args)
  (measure (vector-ref (vector (Small) (Large)) (length args))))
;; CHECK-LABEL: fn $main.2
;; CHECK-NOT: %record(&Sized
;; CHECK-NOT: %cached-view-methods
;; CHECK: end
