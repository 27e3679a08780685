;; Divisibility and modular arithmetic. Nothing here takes constant time, so keep secrets away.
;; For the library's own use.
(export divides? bezout invert-mod div-mod mult-mod mult-expt-mod expt-mod integer-log
        factor-out-powers-of-2 factor-out-powers)

;; Whether `n` is a multiple of the factor.
(def (divides? (factor : :integer) (n : :integer)) => :boolean
  (zero? (if (zero? factor) n (remainder n factor))))

;; Returns x, y and the greatest common divisor, which is ax + by.
(def (bezout (a : :integer) (b : :integer))
  (let reduce ((r a) (x 1) (y 0) (next-r b) (next-x 0) (next-y 1))
    (cond ((not (zero? next-r))
           (let (q (quotient r next-r))
             (reduce next-r next-x next-y (- r (* q next-r)) (- x (* q next-x))
                     (- y (* q next-y)))))
          ((negative? r) (values (- x) (- y) (- r)))
          (else (values x y r)))))

;; a times b, modulo n.
(def (mult-mod (a : :integer) (b : :integer) (n : :integer)) => :integer (modulo (* a b) n))

;; An m with a = bm modulo n. As in Gerbil, it may be negative.
(def (div-mod (a : :integer) (b : :integer) (n : :integer)) => :integer
  (let ((values x y divisor) (bezout b n))
    (unless (and (positive? divisor) (divides? divisor a))
      (error "the integers do not divide, modulo the third" a b n))
    (remainder (* x (quotient a divisor)) n)))

;; An m with am = 1 modulo n.
(def (invert-mod (a : :integer) (n : :integer)) => :integer (div-mod 1 a n))

;; a times x to the power e, modulo n.
(def (mult-expt-mod (a : :integer) (x : :integer) (e : :integer) (n : :integer)) => :integer
  (let* ((times (abs e)) (size (integer-length times)))
    (let loop ((bit 0) (result (modulo a n)) (power (if (negative? e) (invert-mod x n) x)))
      (if (< bit size)
        (loop (+ bit 1)
              (if (bit-set? bit times) (mult-mod result power n) result)
              (mult-mod power power n))
        result))))

;; x to the power e, modulo n.
(def (expt-mod (x : :integer) (e : :integer) (n : :integer)) => :integer (mult-expt-mod 1 x e n))

(def (base? value) (and (exact-integer? value) (> value 1)))

;; Divides by the base for as long as it `fits?`, and counts. Squaring it keeps the steps few.
(def (divide-out fits? n base)
  (if (fits? base n)
    (let ((values rest pairs) (divide-out fits? n (* base base)))
      (if (fits? base rest)
        (values (quotient rest base) (+ (* 2 pairs) 1))
        (values rest (* 2 pairs))))
    (values n 0)))

;; The greatest power of the base that is at most n.
(def (integer-log (n :~ positive? : :integer) (base :~ base?)) => :integer
  (let ((values rest power) (divide-out <= n base)) power))

;; Returns m and the greatest k such that n is m times the base to the power k.
(def (factor-out-powers (n : :integer) (base :~ base?))
  (if (zero? n) (values 0 0) (divide-out divides? n base)))

;; As `factor-out-powers`, with the base 2.
(def (factor-out-powers-of-2 (n : :integer))
  (let (power (max (first-set-bit n) 0))
    (values (arithmetic-shift n (- power)) power)))
