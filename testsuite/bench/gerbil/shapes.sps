;; shapes.ss with Chez's records. A record has one parent, so a ball counts its own bounces.
(import (chezscheme))

(define-record-type vec (fields x y) (nongenerative) (sealed #t))
(define (plus a b) (make-vec (+ (vec-x a) (vec-x b)) (+ (vec-y a) (vec-y b))))
(define (scaled a k) (make-vec (* k (vec-x a)) (* k (vec-y a))))

(define-record-type shape (fields (mutable position) (mutable velocity)) (nongenerative))
(define-record-type circle (parent shape) (fields radius) (nongenerative))
(define-record-type rectangle (parent shape) (fields width height) (nongenerative) (sealed #t))
(define-record-type ring (parent circle) (fields hole) (nongenerative) (sealed #t))
(define-record-type ball (parent circle) (fields (mutable bounces)) (nongenerative) (sealed #t))

(define (disc radius) (* 3.0 radius radius))

(define (area s)
  (cond ((rectangle? s) (* (rectangle-width s) (rectangle-height s)))
        ((ring? s) (- (disc (circle-radius s)) (disc (ring-hole s))))
        (else (disc (circle-radius s)))))

(define (bounce! s)
  (when (ball? s) (ball-bounces-set! s (+ (ball-bounces s) 1)))
  (shape-velocity-set! s (scaled (shape-velocity s) -1.0)))

(define (step! s)
  (shape-position-set! s (plus (shape-position s) (scaled (shape-velocity s) 0.5)))
  (when (> (abs (vec-x (shape-position s))) 20.0) (bounce! s))
  (* (area s) (vec-y (shape-position s))))

(define (new-shape i)
  (let ((position (make-vec 0.0 1.0)) (velocity (make-vec (+ 1.0 (modulo i 7)) 0.25)))
    (case (modulo i 4)
      ((0) (make-circle position velocity 2.0))
      ((1) (make-rectangle position velocity 2.0 3.0))
      ((2) (make-ring position velocity 3.0 1.0))
      (else (make-ball position velocity 1.0 0)))))

(define (sweep shapes sum)
  (if (null? shapes) sum (sweep (cdr shapes) (+ sum (step! (car shapes))))))

(define shapes (map new-shape (iota 1000)))

(let run ((round 0) (sum 0.0))
  (if (< round 20000)
      (run (+ round 1) (sweep shapes sum))
      (printf "~a ~a\n" (exact (floor sum)) (ball-bounces (list-ref shapes 3)))))
