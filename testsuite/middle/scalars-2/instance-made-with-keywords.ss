;; RUN: jird ir --after=scalars-2 %s
;; An instance that only a method sees is never made.
(defclass Pair2 (left (right 1)))
(defmethod {total Pair2} (lambda (self) (+ self.left self.right)))
(def (f a) {total (Pair2 left: a)})
(write f)
;; CHECK-LABEL: fn $f(
;; CHECK-NOT: %record
;; CHECK: return(
