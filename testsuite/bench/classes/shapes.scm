;; shapes.ss with R7RS records: each type repeats the slots that it would inherit.
(import (scheme base) (scheme write))

(define-record-type vec (make-vec x y) vec? (x vec-x) (y vec-y))
(define (plus a b) (make-vec (+ (vec-x a) (vec-x b)) (+ (vec-y a) (vec-y b))))
(define (scaled a k) (make-vec (* k (vec-x a)) (* k (vec-y a))))

(define-record-type circle (make-circle position velocity radius) circle?
  (position circle-position set-circle-position!) (velocity circle-velocity set-circle-velocity!)
  (radius circle-radius))
(define-record-type rectangle (make-rectangle position velocity width height) rectangle?
  (position rectangle-position set-rectangle-position!)
  (velocity rectangle-velocity set-rectangle-velocity!)
  (width rectangle-width) (height rectangle-height))
(define-record-type ring (make-ring position velocity radius hole) ring?
  (position ring-position set-ring-position!) (velocity ring-velocity set-ring-velocity!)
  (radius ring-radius) (hole ring-hole))
(define-record-type ball (make-ball position velocity radius bounces) ball?
  (position ball-position set-ball-position!) (velocity ball-velocity set-ball-velocity!)
  (radius ball-radius) (bounces ball-bounces set-ball-bounces!))

(define (disc radius) (* 3.0 radius radius))

(define-syntax step-as
  (syntax-rules ()
    ((_ shape position set-position! velocity set-velocity! area on-bounce)
     (begin
       (set-position! shape (plus (position shape) (scaled (velocity shape) 0.5)))
       (when (> (abs (vec-x (position shape))) 20.0)
         on-bounce
         (set-velocity! shape (scaled (velocity shape) -1.0)))
       (* area (vec-y (position shape)))))))

(define (step! s)
  (cond ((circle? s)
         (step-as s circle-position set-circle-position! circle-velocity set-circle-velocity!
                  (disc (circle-radius s)) #f))
        ((rectangle? s)
         (step-as s rectangle-position set-rectangle-position! rectangle-velocity
                  set-rectangle-velocity! (* (rectangle-width s) (rectangle-height s)) #f))
        ((ring? s)
         (step-as s ring-position set-ring-position! ring-velocity set-ring-velocity!
                  (- (disc (ring-radius s)) (disc (ring-hole s))) #f))
        (else
         (step-as s ball-position set-ball-position! ball-velocity set-ball-velocity!
                  (disc (ball-radius s)) (set-ball-bounces! s (+ (ball-bounces s) 1))))))

(define (new-shape i)
  (let ((position (make-vec 0.0 1.0)) (velocity (make-vec (+ 1.0 (modulo i 7)) 0.25)))
    (case (modulo i 4)
      ((0) (make-circle position velocity 2.0))
      ((1) (make-rectangle position velocity 2.0 3.0))
      ((2) (make-ring position velocity 3.0 1.0))
      (else (make-ball position velocity 1.0 0)))))

(define (sweep shapes sum)
  (if (null? shapes) sum (sweep (cdr shapes) (+ sum (step! (car shapes))))))

(define shapes (let build ((i 0)) (if (= i 1000) '() (cons (new-shape i) (build (+ i 1))))))
(let run ((round 0) (sum 0.0))
  (if (< round 50000)
      (run (+ round 1) (sweep shapes sum))
      (for-each display (list (exact (floor sum)) " " (ball-bounces (list-ref shapes 3)) "\n"))))
