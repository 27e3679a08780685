;; RUN: jird ir --after=classes %s
;; A call that may run before the last method of its name is bound must look it up.
(defstruct shape ())
(defstruct (square shape) ())
(defmethod {sides shape} (lambda (self) 0))
(def (count s) {sides s})
(count (square))
(defmethod {sides square} (lambda (self) 4))
(count (square))
;; CHECK: %bind-method!(&shape 'sides $shape::sides #f)
;; CHECK-LABEL: fn $count(
;; CHECK: = %method(
