;; IEEE 754 floats of 4 or 8 bytes in u8vectors. Every NaN is stored as the quiet one.
;; For the library's own use.
(import ./integers)
(export float-ref float-set!)

(def (fraction-width size) (if (= size 4) 23 52))
(def (exponent-bias size) (if (= size 4) 127 1023))

(def (float-ref bytes at order size)
  (let* ((bits (u8vector-uint-ref bytes at order size))
         (width (fraction-width size))
         (bias (exponent-bias size))
         (top (arithmetic-shift bits (- width)))
         (field (bitwise-and top (+ bias bias 1)))
         (one (arithmetic-shift 1 width))
         (fraction (bitwise-and bits (- one 1)))
         (magnitude (cond ((> field (+ bias bias)) (if (zero? fraction) +inf.0 +nan.0))
                          (else (flscalbn (inexact (if (zero? field) fraction (+ one fraction)))
                                          (- (max field 1) bias width))))))
    (if (= top field) magnitude (fl- magnitude))))

(def (float-set! bytes at (value : :flonum) order size)
  (let* ((x (if (= size 4) (f32vector-ref (f32vector value) 0) value))
         (width (fraction-width size))
         (bias (exponent-bias size))
         (infinity (arithmetic-shift (+ bias bias 1) width))
         (magnitude
          (cond ((nan? x) (+ infinity (arithmetic-shift 1 (- width 1))))
                ((infinite? x) infinity)
                ((zero? x) 0)
                ;; The leading one of a normal number adds the last step to its exponent.
                (else (let (exponent (max (flilogb x) (- 1 bias)))
                        (+ (arithmetic-shift (+ exponent bias -1) width)
                           (exact (flscalbn (flabs x) (- width exponent))))))))
         (sign (if (or (fl< x 0.0) (eqv? x -0.0)) (arithmetic-shift 1 (- (* size 8) 1)) 0)))
    (u8vector-uint-set! bytes at (+ sign magnitude) order size)))
