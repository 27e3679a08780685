;; Primes: a sieve that grows on demand, tests of primality, and factoring.
(import (only-in :gerbil/core/scheduler %atomically) :std/error ./evector ./number)
(export (except-out #t sieve-segment! cover! list-primes-while! small-primes find-factor))

;; The primes that have been asked for, in order. Index 0 holds 0, so that 2 is the first.
(def primes (list->evector '(0 2 3 5 7 11 13)))

;; The last of `primes`.
(def (largest-sieve-prime) (evector-ref primes (- (evector-fill-pointer primes) 1)))

;; Bit i says whether 2i + 1 is prime.
(def prime-sieve (bits->ebits #b01101110 8))

;; The first number that the sieve does not cover.
(def (sieve-end) (* 2 (ebits-fill-pointer prime-sieve)))

;; For a number below `(sieve-end)`.
(def (sieve-prime? (n : :fixnum))
  (check-argument (< -1 n (sieve-end)) "number within the sieve" n)
  (if (odd? n) (ebits-set? prime-sieve (half n)) (= n 2)))

;; Adds at most as many bits as the sieve has, so that it holds every factor that those need.
(def (sieve-segment!)
  (let* ((old (ebits-fill-pointer prime-sieve)) (new (+ old (min old 65536))))
    (extend-ebits! prime-sieve (arithmetic-shift 1 (integer-length (- new 1))) initial-value: 1)
    (do ((p 3 (+ p 2))) ((> (* p p) (* 2 new)))
      (when (sieve-prime? p)
        (do ((i (+ old (modulo (- (half p) old) p)) (+ i p))) ((>= i new))
          (ebits-set! prime-sieve i 0))))
    (set! (ebits-fill-pointer prime-sieve) new)))

;; All threads share the sieve and the list, so each of their steps is atomic.
(def (cover! n) (while (>= n (sieve-end)) (%atomically (sieve-segment!))))

(def (list-primes-while! wanted?)
  (let loop ((n (+ (largest-sieve-prime) 2)))
    (when (wanted? n)
      (cover! n)
      (when (sieve-prime? n)
        (%atomically (when (> n (largest-sieve-prime)) (evector-push! primes n))))
      (loop (+ n 2)))))

;; Extends the sieve and `primes` up to n.
(def (erathostenes-sieve (n : :fixnum)) => :void
  (cover! n)
  (list-primes-while! (cut <= <> n)))

;; The prime at an index, where the first is 2.
(def (nth-prime (n :~ nonnegative-fixnum?))
  (list-primes-while! (lambda (candidate) (<= (evector-fill-pointer primes) n)))
  (evector-ref primes n))

;; Whether it is prime. Tries each prime up to the square root.
(def (prime?/sieve (n : :integer))
  (and (> n 1)
       (let loop ((i 1))
         (let (p (nth-prime i))
           (or (> (* p p) n) (and (not (divides? p n)) (loop (+ i 1))))))))

;; The values of `pi-function` that are known.
(def pi-cache (list->evector '(0 0 1 2 2 3 3 4 4 4 4)))

;; How many primes are at most n.
(def pi-function
  (memoize-recursive-sequence
   (lambda (n) (cover! n) (+ (pi-function (- n 1)) (if (sieve-prime? n) 1 0)))
   cache: pi-cache))

;; For each remainder modulo the product of the primes, how far off the next number is that none of
;; them divides.
(def (compute-prime-wheel (factors : :list))
  (let (size (apply * factors))
    (vector-unfold (lambda (i) (do ((step 1 (+ step 1))) ((= (gcd (+ i step) size) 1) step)))
                   size)))

;; The wheel of 2, 3, 5 and 7.
(def wheel (compute-prime-wheel '(2 3 5 7)))

;; Where a number stands on a wheel.
(def (wheel-position (wheel : :vector) (n : :integer)) (modulo n (vector-length wheel)))

;; Returns the next number that the wheel lets pass, and its position.
(def (wheel-next (wheel : :vector) (n : :integer) (position (wheel-position wheel n)))
  (let (step (vector-ref wheel position))
    (values (+ n step) (wheel-position wheel (+ position step)))))

;; Whether `a` proves n composite, where n - 1 is d times 2 to the power r.
(def (witness-of-compositeness? (a : :integer) (n : :integer) (n-1 : :integer) (r : :integer)
                                (d : :integer))
  (let (first (expt-mod a d n))
    (and (not (divides? n a))
         (not (= first 1))
         (let square ((x first) (left r))
           (or (= left 0) (and (not (= x n-1)) (square (mult-mod x x n) (- left 1))))))))

;; Whether none of the numbers proves n composite.
(def (prime?/miller (n : :integer) (witnesses : :list))
  (if (and (odd? n) (> n 1))
    (let ((values d r) (factor-out-powers-of-2 (- n 1)))
      (not (ormap (cut witness-of-compositeness? <> n (- n 1) r d) witnesses)))
    (= n 2)))

;; As witnesses, these expose every composite below 3,317,044,064,679,887,385,961,981.
(def small-primes '(2 3 5 7 11 13 17 19 23 29 31 37 41))

;; Whether it is prime. Above 3.3e24 it tries random witnesses, and may err.
(def (prime?/miller-rabin (n : :integer) (rounds : :fixnum := 16))
  (and (prime?/miller n small-primes)
       (or (< n 3317044064679887385961981)
           (prime?/miller n (list-tabulate rounds (lambda (i) (+ (random-integer (- n 3)) 2)))))))

;; Whether it is prime, which is certain below 3.3e24.
(def (prime? (n : :integer))
  (cond ((< n 2) #f)
        ((find (cut divides? <> n) small-primes) => (cut = <> n))
        ((< n (* 43 43)) #t)
        ;; Three witnesses do up to here.
        ((< n 4759123141) (prime?/miller n '(2 7 61)))
        (else (prime?/miller-rabin n))))

;; The least prime that is greater than n.
(def (next-prime-above (n : :integer))
  (do ((candidate (max (+ n 1) 2) (+ candidate 1))) ((prime? candidate) candidate)))

;; A proper factor of a composite, by Pollard's rho method.
(def (find-factor n)
  (or (find (cut divides? <> n) small-primes)
      (let attempt ((offset 1))
        (def (step x) (modulo (+ (* x x) offset) n))
        (let race ((slow (step 2)) (fast (step (step 2))))
          (let (divisor (gcd (- slow fast) n))
            (cond ((= divisor 1) (race (step slow) (step (step fast))))
                  ((= divisor n) (attempt (+ offset 1)))
                  (else divisor)))))))

;; The prime factors in order, each as often as it divides n.
(def (factor (n :~ positive-integer?))
  (list-sort! < (let split ((n n) (factors '()))
                  (cond ((= n 1) factors)
                        ((prime? n) (cons n factors))
                        (else (let (part (find-factor n))
                                (split (quotient n part) (split part factors))))))))
