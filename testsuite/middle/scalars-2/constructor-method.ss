;; RUN: jird ir --after=scalars-2 %s
;; The stores of a constructor method become the values that the instance is made from.
(defstruct span ((start : :fixnum) end) constructor: :init!)
(defmethod {:init! span}
  (lambda (self start size)
    (set! self.start start)
    (set! self.end (+ start size))))
(def (f a b) (span a b))
(write f)
;; CHECK-LABEL: fn $f(
;; CHECK-NOT: #f #f)
;; CHECK: = %record(&span %
;; CHECK-NOT: %record-set!
;; CHECK: end
