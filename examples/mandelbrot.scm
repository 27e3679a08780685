;; Draws the Mandelbrot set, with complex arithmetic.
(import (scheme base) (scheme complex))

(define shades " .,:-=+*#%@")
(define limit 50)

(define (escape-time c)
  (let loop ((z 0) (steps 0))
    (if (or (= steps limit) (> (magnitude z) 2))
        steps
        (loop (+ (* z z) c) (+ steps 1)))))

(define (shade steps)
  (string-ref shades (quotient (* steps (- (string-length shades) 1)) limit)))

(do ((row -12 (+ row 1))) ((> row 12))
  (do ((column -52 (+ column 1))) ((> column 18) (newline))
    (write-char (shade (escape-time (make-rectangular (/ column 25.0) (/ row 11.0)))))))
