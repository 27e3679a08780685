;; Bignums and rationals: digits of pi and e, large primes, and Bernoulli numbers.
(import (scheme base) (scheme write))

(define (report label . items)
  (display label)
  (for-each (lambda (item) (display " ") (display item)) items)
  (newline))

(define (summary n)
  (let* ((digits (number->string n)) (count (string-length digits)))
    (list count 'digits (substring digits 0 12) (substring digits (- count 12) count))))

(define (scaled-arccot x unity)
  (let loop ((power (quotient unity x)) (n 1) (sign 1) (sum 0))
    (if (zero? power)
        sum
        (loop (quotient power (* x x)) (+ n 2) (- sign) (+ sum (* sign (quotient power n)))))))

(define (pi-digits count)
  (let ((unity (expt 10 (+ count 10))))
    (quotient (* 4 (- (* 4 (scaled-arccot 5 unity)) (scaled-arccot 239 unity))) (expt 10 10))))

;; The sum of a!/k! for k in (a, b], as a numerator and a denominator.
(define (split-series a b)
  (if (= (+ a 1) b)
      (values 1 b)
      (let ((middle (quotient (+ a b) 2)))
        (let-values (((p1 q1) (split-series a middle))
                     ((p2 q2) (split-series middle b)))
          (values (+ (* p1 q2) p2) (* q1 q2))))))

(define (e-digits count terms)
  (let-values (((p q) (split-series 0 terms)))
    (quotient (* (+ p q) (expt 10 count)) q)))

(define (power-mod base exponent modulus)
  (let loop ((base base) (exponent exponent) (result 1))
    (if (zero? exponent)
        result
        (loop (modulo (* base base) modulus)
              (quotient exponent 2)
              (if (odd? exponent) (modulo (* result base) modulus) result)))))

(define (probably-prime? n)
  (and (= 1 (gcd n 223092870))
       (= 1 (power-mod 2 (- n 1) n) (power-mod 3 (- n 1) n))))

(define (gap-to-prime n)
  (do ((candidate (+ n 1) (+ candidate 1))) ((probably-prime? candidate) (- candidate n))))

(define (bernoulli n)
  (let ((row (make-vector (+ n 1))))
    (do ((m 0 (+ m 1))) ((> m n) (vector-ref row 0))
      (vector-set! row m (/ 1 (+ m 1)))
      (do ((j m (- j 1))) ((= j 0))
        (vector-set! row (- j 1) (* j (- (vector-ref row (- j 1)) (vector-ref row j))))))))

(define (fibonacci n)
  (do ((i 0 (+ i 1)) (a 0 b) (b 1 (+ a b))) ((= i n) a)))

(report "pi:" (summary (pi-digits 20000)))
(report "e:" (summary (e-digits 10000 3300)))
(report "gaps:" (map (lambda (digits) (gap-to-prime (expt 10 digits))) '(30 60 90 120 150)))
(let ((b (bernoulli 240)))
  (report "bernoulli:" (summary (abs (numerator b))) (denominator b)))
(report "fibonacci:" (summary (fibonacci 100000)))
