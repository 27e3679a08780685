;; Methods, inherited slots, a mixin and short-lived instances.
(export main)

(defstruct vec (x y))
(defmethod {plus vec} (lambda (self other) (vec (+ self.x (vec-x other)) (+ self.y (vec-y other)))))
(defmethod {scaled vec} (lambda (self k) (vec (* k self.x) (* k self.y))))

(defstruct shape ((position : vec) (velocity : vec)))
(defclass Counted ((bounces 0)))
(defstruct (circle shape) (radius))
(defstruct (rectangle shape) (width height))
(defstruct (ring circle) (hole))
(defclass (Ball Counted circle) ())

(defmethod {area circle} (lambda (self) (* 3.0 self.radius self.radius)))
(defmethod {area rectangle} (lambda (self) (* self.width self.height)))
(defmethod {area ring} (lambda (self) (- (@next-method self) (* 3.0 self.hole self.hole))))

(defmethod {bounce! shape} (lambda (self) (set! self.velocity {scaled self.velocity -1.0})))
(defmethod {bounce! Counted}
  (lambda (self)
    (set! self.bounces (+ self.bounces 1))
    (@next-method self)))

(defmethod {step! shape}
  (lambda (self)
    (set! self.position {plus self.position {scaled self.velocity 0.5}})
    (when (> (abs self.position.x) 20.0) {self.bounce!})
    (* {self.area} self.position.y)))

(def (new-shape i)
  (let ((position (vec 0.0 1.0)) (velocity (vec (+ 1.0 (modulo i 7)) 0.25)))
    (case (modulo i 4)
      ((0) (circle position velocity 2.0))
      ((1) (rectangle position velocity 2.0 3.0))
      ((2) (ring position velocity 3.0 1.0))
      (else (Ball position: position velocity: velocity radius: 1.0)))))

(def (sweep shapes sum)
  (if (null? shapes) sum (sweep (cdr shapes) (+ sum {step! (car shapes)}))))

(def (main)
  (def shapes (let build ((i 0)) (if (= i 1000) '() (cons (new-shape i) (build (+ i 1))))))
  (let run ((round 0) (sum 0.0))
    (if (< round 20000)
        (run (+ round 1) (sweep shapes sum))
        (displayln (exact (floor sum)) " " (Counted-bounces (list-ref shapes 3))))))
