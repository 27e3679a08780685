;; RUN: jird ir --after=classes %s
;; With every method in sight, a call tests for the class. A subclass that inherits needs no test.
(export main)
(defstruct shape ())
(defstruct (square shape) (side))
(defstruct (tile square) ())
(defmethod {area shape} (lambda (self) 0))
(defmethod {area square} (lambda (self) (* self.side self.side)))
(def (measure s) {area s})
(def (main) (measure (tile 2)))
;; CHECK: %bind-method!(&shape 'area #t #f)
;; CHECK-LABEL: fn $measure(
;; CHECK-NOT: &tile
;; CHECK: &square)
;; CHECK: $square::area
;; CHECK: &shape)
;; CHECK: $shape::area
