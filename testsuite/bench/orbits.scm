;; Floating point in mutable records: a star cluster under softened gravity.
(import (scheme base) (scheme inexact) (scheme write))

(define (report label . items)
  (display label)
  (for-each (lambda (item) (display " ") (display item)) items)
  (newline))

(define seed 20240229)
(define (random-below limit)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed limit))

(define (random-real) (- (/ (random-below 20001) 10000.0) 1.0))
(define (millionths x) (exact (round (* x 1e6))))

(define-record-type star
  (make-star mass x y z vx vy vz)
  star?
  (mass mass)
  (x x set-x!) (y y set-y!) (z z set-z!)
  (vx vx set-vx!) (vy vy set-vy!) (vz vz set-vz!))

(define softening 0.05)

(define (random-star)
  (let* ((x (random-real)) (y (random-real)) (z (* 0.2 (random-real))) (weight (random-real)))
    (make-star (+ 0.03 (* 0.01 weight)) x y z (* -0.7 y) (* 0.7 x) 0.0)))

(define (for-each-pair visit stars)
  (unless (null? stars)
    (for-each (lambda (other) (visit (car stars) other)) (cdr stars))
    (for-each-pair visit (cdr stars))))

(define (push! star dx dy dz scale)
  (set-vx! star (+ (vx star) (* dx scale)))
  (set-vy! star (+ (vy star) (* dy scale)))
  (set-vz! star (+ (vz star) (* dz scale))))

(define (softened-distance dx dy dz)
  (sqrt (+ (* dx dx) (* dy dy) (* dz dz) softening)))

(define (kick! stars dt)
  (for-each-pair
   (lambda (a b)
     (let* ((dx (- (x b) (x a))) (dy (- (y b) (y a))) (dz (- (z b) (z a)))
            (distance (softened-distance dx dy dz))
            (pull (/ dt (* distance distance distance))))
       (push! a dx dy dz (* pull (mass b)))
       (push! b dx dy dz (- (* pull (mass a))))))
   stars))

(define (drift! stars dt)
  (for-each (lambda (star)
              (set-x! star (+ (x star) (* dt (vx star))))
              (set-y! star (+ (y star) (* dt (vy star))))
              (set-z! star (+ (z star) (* dt (vz star)))))
            stars))

(define (energy stars)
  (define total 0.0)
  (for-each (lambda (s)
              (let ((speed-squared (+ (square (vx s)) (square (vy s)) (square (vz s)))))
                (set! total (+ total (* 0.5 (mass s) speed-squared)))))
            stars)
  (for-each-pair
   (lambda (a b)
     (let ((distance (softened-distance (- (x b) (x a)) (- (y b) (y a)) (- (z b) (z a)))))
       (set! total (- total (/ (* (mass a) (mass b)) distance)))))
   stars)
  total)

(define cluster
  (do ((n 0 (+ n 1)) (stars '() (cons (random-star) stars))) ((= n 40) stars)))

(report "energy before:" (millionths (energy cluster)))
(do ((step 0 (+ step 1))) ((= step 7000))
  (drift! cluster 0.0002)
  (kick! cluster 0.0004)
  (drift! cluster 0.0002))
(report "energy after:" (millionths (energy cluster)))
(report "first star:" (millionths (x (car cluster))) (millionths (y (car cluster))))
