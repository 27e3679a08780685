;; Floating point in short-lived records: spheres with shadows and reflections.
(import (scheme base) (scheme inexact) (scheme write))

(define-record-type vec (v3 x y z) vec? (x x-of) (y y-of) (z z-of))

(define (add a b) (v3 (+ (x-of a) (x-of b)) (+ (y-of a) (y-of b)) (+ (z-of a) (z-of b))))
(define (subtract a b) (v3 (- (x-of a) (x-of b)) (- (y-of a) (y-of b)) (- (z-of a) (z-of b))))
(define (scale k a) (v3 (* k (x-of a)) (* k (y-of a)) (* k (z-of a))))
(define (dot a b) (+ (* (x-of a) (x-of b)) (* (y-of a) (y-of b)) (* (z-of a) (z-of b))))
(define (unit a) (scale (/ 1.0 (sqrt (dot a a))) a))

(define-record-type sphere
  (make-sphere centre radius tone shine)
  sphere?
  (centre centre) (radius radius) (tone tone) (shine shine))

(define scene
  (cons (make-sphere (v3 0.0 -1001.0 0.0) 1000.0 0.5 0.2)
        (map (lambda (i)
               (make-sphere (v3 (- (* 1.1 i) 4.4) (* 0.6 (modulo i 3)) (+ 6.0 (* 1.5 (modulo i 4))))
                            (+ 0.6 (* 0.04 i))
                            (- 1.0 (* 0.05 i))
                            (if (even? i) 0.5 0.0)))
             '(0 1 2 3 4 5 6 7 8))))

(define sun (unit (v3 -0.5 1.0 -0.7)))

(define (distance-to sphere origin direction)
  (let* ((offset (subtract (centre sphere) origin))
         (along (dot offset direction))
         (gap (- (square (radius sphere)) (- (dot offset offset) (square along)))))
    (and (> gap 0.0)
         (let ((distance (- along (sqrt gap))))
           (and (> distance 1e-6) distance)))))

(define (nearest origin direction)
  (let loop ((spheres scene) (best #f) (best-distance 1e30))
    (if (null? spheres)
        (values best best-distance)
        (let ((distance (distance-to (car spheres) origin direction)))
          (if (and distance (< distance best-distance))
              (loop (cdr spheres) (car spheres) distance)
              (loop (cdr spheres) best best-distance))))))

(define (in-shadow? point)
  (let-values (((blocker distance) (nearest point sun)))
    (sphere? blocker)))

(define (brightness origin direction bounces)
  (let-values (((hit distance) (nearest origin direction)))
    (if (not hit)
        (* 0.2 (abs (y-of direction)))
        (let* ((point (add origin (scale distance direction)))
               (normal (unit (subtract point (centre hit))))
               (direct (if (in-shadow? point) 0.0 (max 0.0 (dot normal sun))))
               (matte (* (tone hit) (+ 0.15 (* 0.85 direct)))))
          (if (and (> bounces 0) (> (shine hit) 0.0))
              (let ((mirrored (subtract direction (scale (* 2.0 (dot direction normal)) normal))))
                (+ (* (- 1.0 (shine hit)) matte)
                   (* (shine hit) (brightness point mirrored (- bounces 1)))))
              matte)))))

(define columns 64)
(define rows 20)
(define samples 17)
(define shades " .:-=+*#%@")

(define (cell-brightness column row)
  (do ((i 0 (+ i 1))
       (total 0.0
              (let ((u (/ (+ column (/ (inexact (quotient i samples)) samples)) columns))
                    (v (/ (+ row (/ (inexact (remainder i samples)) samples)) rows)))
                (+ total (brightness (v3 0.0 0.5 -1.0)
                                     (unit (v3 (* 1.5 (- u 0.5)) (* 0.7 (- 0.45 v)) 1.0))
                                     4)))))
      ((= i (square samples)) (/ total i))))

(do ((row 0 (+ row 1))) ((= row rows))
  (do ((column 0 (+ column 1))) ((= column columns) (display "|\n"))
    (write-char (string-ref shades (min 9 (exact (floor (* 12.0 (cell-brightness column row)))))))))
