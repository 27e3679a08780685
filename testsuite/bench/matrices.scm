;; Floating point in vectors: matrix products, Gaussian elimination, and heat flow on a grid.
(import (scheme base) (scheme write))

(define (report label . items)
  (display label)
  (for-each (lambda (item) (display " ") (display item)) items)
  (newline))

(define seed 20240229)
(define (random-below limit)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed limit))

(define (thousandths x) (exact (round (* x 1000.0))))

(define (tabulate size f)
  (let ((result (make-vector size)))
    (do ((i 0 (+ i 1))) ((= i size) result)
      (vector-set! result i (f i)))))

(define (make-matrix size f) (tabulate size (lambda (i) (tabulate size (lambda (j) (f i j))))))
(define (entry m i j) (vector-ref (vector-ref m i) j))
(define (transpose m) (make-matrix (vector-length m) (lambda (i j) (entry m j i))))

(define (dot a b from)
  (do ((i from (+ i 1)) (sum 0.0 (+ sum (* (vector-ref a i) (vector-ref b i)))))
      ((= i (vector-length a)) sum)))

(define (multiply a b)
  (let ((columns (transpose b)))
    (make-matrix (vector-length a) (lambda (i j) (dot (vector-ref a i) (vector-ref columns j) 0)))))

(define (swap! v i j)
  (let ((saved (vector-ref v i)))
    (vector-set! v i (vector-ref v j))
    (vector-set! v j saved)))

(define (pivot-row m k)
  (do ((i k (+ i 1)) (best k (if (> (abs (entry m i k)) (abs (entry m best k))) i best)))
      ((= i (vector-length m)) best)))

(define (solve matrix right-side)
  (let ((m (vector-map vector-copy matrix))
        (b (vector-copy right-side))
        (size (vector-length matrix)))
    (do ((k 0 (+ k 1))) ((= k size))
      (let ((best (pivot-row m k))) (swap! m k best) (swap! b k best))
      (do ((i (+ k 1) (+ i 1))) ((= i size))
        (let ((row (vector-ref m i)) (pivot (vector-ref m k))
              (factor (/ (entry m i k) (entry m k k))))
          (vector-set! b i (- (vector-ref b i) (* factor (vector-ref b k))))
          (do ((j k (+ j 1))) ((= j size))
            (vector-set! row j (- (vector-ref row j) (* factor (vector-ref pivot j))))))))
    (do ((i (- size 1) (- i 1))) ((< i 0) b)
      (vector-set! b i (/ (- (vector-ref b i) (dot (vector-ref m i) b (+ i 1))) (entry m i i))))))

(define (relax! grid)
  (let ((last (- (vector-length grid) 1)))
    (do ((i 1 (+ i 1))) ((= i last))
      (do ((j 1 (+ j 1))) ((= j last))
        (vector-set! (vector-ref grid i) j
                     (* 0.25 (+ (entry grid (- i 1) j) (entry grid (+ i 1) j)
                                (entry grid i (- j 1)) (entry grid i (+ j 1)))))))))

(define a (make-matrix 260 (lambda (i j) (- (/ (random-below 2001) 1000.0) 1.0))))
(define cube (multiply a (multiply a a)))
(report "cube:" (thousandths (entry cube 0 0)) (thousandths (entry cube 100 200)))

(define solution (solve cube (tabulate 260 (lambda (i) (inexact i)))))
(report "solution and check:"
        (thousandths (vector-ref solution 0))
        (thousandths (dot (vector-ref cube 77) solution 0)))

(define plate (make-matrix 100 (lambda (i j) (if (= i 0) 100.0 1.0))))
(do ((sweep 0 (+ sweep 1))) ((= sweep 1000)) (relax! plate))
(report "plate:" (thousandths (entry plate 10 50)) (thousandths (entry plate 50 50)))
