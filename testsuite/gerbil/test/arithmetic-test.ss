;; Bits, fixnums, flonums, Gambit's other numerics, and random numbers.
(import :std/test)
(export arithmetic-test)

(def greatest-fixnum (- (expt 2 60) 1))
(def least-fixnum (- (expt 2 60)))

;; Integers on both sides of each boundary between representations.
(def samples
  (concatenate (map (lambda (n) (list (- n 1) n (- n) (- -1 n)))
                    (cons* (expt 3 50) (expt 7 60) (map (cut expt 2 <>) '(0 3 59 60 63 64 128))))))

;; What `op` gives, worked out a bit at a time with division.
(def (bit-by-bit op a b)
  (let (bit (if (op (odd? a) (odd? b)) 1 0))
    (if (and (<= -1 a 0) (<= -1 b 0))
        (- bit)
        (+ bit (* 2 (bit-by-bit op (floor-quotient a 2) (floor-quotient b 2)))))))

(def (disagreements f g firsts seconds)
  (concatenate
   (map (lambda (a)
          (filter-map (lambda (b) (and (not (equal? (f a b) (g a b))) (list a b))) seconds))
        firsts)))

(def counts '(0 1 2 59 60 61 63 64 65 128 200))

(def arithmetic-test
  (test-suite "arithmetic"
    (test-case "and, or and exclusive or agree with their definitions"
      (for-each (lambda (f op)
                  (check (disagreements f (cut bit-by-bit op <> <>) samples samples) => '()))
                (list bitwise-and bitwise-ior bitwise-xor bitwise-andc1 bitwise-eqv)
                (list (lambda (a b) (and a b)) (lambda (a b) (or a b)) (compose not eq?)
                      (lambda (a b) (and (not a) b)) eq?))
      (check (list (bitwise-and) (bitwise-ior 1 2 4) (bitwise-not 5)) => '(-1 7 -6))
      (check-exception (bitwise-and 1 2.) true))

    (test-case "shifts and single bits agree with division"
      (check (disagreements arithmetic-shift (lambda (n count) (floor (* n (expt 2 count))))
                            samples (append counts (map - counts)))
             => '())
      (check (disagreements bit-set? (lambda (i n) (odd? (floor-quotient n (expt 2 i))))
                            counts samples)
             => '())
      (check (arithmetic-shift -5 (- (expt 2 70))) => -1)
      (check (arithmetic-shift 0 (expt 2 70)) => 0)
      (check-exception (arithmetic-shift 1 (expt 2 50)) true))

    (test-case "counting bits"
      (check (map integer-length (list 0 1 -1 255 -256 (expt 2 64) (- (expt 2 64))))
             => '(0 1 0 8 8 65 64))
      (check (map bit-count (list 0 13 -13 (- (expt 2 70) 1) (- (expt 2 70)))) => '(0 3 2 70 70))
      (check (map first-set-bit (list 0 12 -8 (expt 2 99))) => '(-1 2 3 99)))

    (test-case "fields of bits"
      (check (bit-field #b110100 2 5) => #b101)
      (check (extract-bit-field 3 2 #b110100) => #b101)
      (check (bit-field-replace #b11111 #b010 1 4) => #b10101)
      (check (list (bit-field-set 0 1 3) (clear-bit-field 2 1 15)) => '(6 9))
      (check (bit-field-rotate #b10011 1 0 4) => #b10110)
      (check (bit-field-reverse #b10011 0 4) => #b11100)
      (check (list (copy-bit 2 1 #t) (bit-swap 0 3 1) (bitwise-if 12 10 5)) => '(5 8 9))
      (check (list (any-bits-set? 6 3) (all-bits-set? 6 3)) => '(#t #f))
      (check (list (bits->list 6) (bits #f #t #t)) => '((#f #t #t) 6))
      (check (vector->bits (bits->vector (expt 3 99))) => (expt 3 99)))

    (test-case "fixnum operations check operands and results"
      (check (list (fx+) (fx+ 1 2 3) (fx- 1) (fx* 2 3) (fx1+ 1) (fxmax 1 3 2)) => '(0 6 -1 6 2 3))
      (check (list (fx/ -7 2) (fxremainder -7 2) (fxmodulo -7 2)) => '(-3 -1 1))
      (check (list (fx< 1 2 3) (fx< 1 3 2) (apply fx= '(1 1 1))) => '(#t #f #t))
      (check (list (fxshift 3 2) (fxshift -3 -1) (fxarithmetic-shift-right -1 99)) => '(12 -2 -1))
      (check (list (fxand 6 3) (fxnot 0) (fxlength -9) (fxif 12 10 5)) => '(2 -1 4 9))
      (check-exception (fx+ greatest-fixnum 1) true)
      (check-exception (fxabs least-fixnum) true)
      (check-exception (fxquotient least-fixnum -1) true)
      (check-exception (fxquotient 1 0) divide-by-zero-exception?)
      (check-exception (fxarithmetic-shift-left 1 60) true)
      (check-exception (fx+ 1 1.) true)
      (check-exception (fx< 2 1 'a) true))

    (test-case "some wrap round"
      (check (fxwrap+ greatest-fixnum 1) => least-fixnum)
      (check (fxwrap* greatest-fixnum 2) => -2)
      (check (fxwraparithmetic-shift-left 1 60) => least-fixnum)
      (check (fxwraplogical-shift-right -1 1) => greatest-fixnum))

    (test-case "flonum operations stay real"
      (check (list (fl+) (fl+ 1. 2. 3.) (fl- 0.) (fl/ 2.) (fl+* 2. 3. 1.)) => '(0. 6. -0. .5 7.))
      (check (list (flsqrt 4.) (flround 2.5) (flexpt 2. 3.) (flhypot 3. 4.)) => '(2. 2. 8. 5.))
      (check (list (fixnum->flonum 3) (flscalbn 1. 3) (flilogb 8.)) => '(3. 8. 3))
      (check (map flnan? (list (flsqrt -1.) (fllog -1.) (flasin 2.) 1.)) => '(#t #t #t #f))
      (check (list (fl< 1. 2. 3.) (flinteger? 1.5) (flinfinite? -inf.0)) => '(#t #f #t))
      (check-exception (fl+ 1. 1) true))

    (test-case "roots and hyperbolic functions"
      (check (integer-sqrt 99) => 9)
      (check (disagreements (lambda (n k) (list (integer-nth-root (expt n k) k)
                                                (integer-nth-root (- (expt n k) 1) k)))
                            (lambda (n k) (list n (- n 1)))
                            (filter positive? samples) '(1 2 3 7))
             => '())
      (check (list (sinh 0) (cosh 0) (acosh 1) (tanh +inf.0) (conjugate 1+2i)) => '(0 1 0 1. 1-2i))
      (check (map (lambda (z) (positive? (imag-part z))) (list (acosh .5) (atanh 2))) => '(#t #f)))

    (test-case "other ways to divide"
      (def (quotients f) (map f '(7 -7 7 -7 5 6) '(2 2 -2 -2 2 2)))
      (check (quotients ceiling-quotient) => '(4 -3 -3 4 3 3))
      (check (quotients round-quotient) => '(4 -4 -4 4 2 3))
      (check (quotients euclidean-remainder) => '(1 1 1 1 1 0))
      (check (quotients balanced-remainder) => '(-1 -1 -1 -1 -1 0))
      (check (values->list (balanced/ 8 -3)) => '(-3 -1))
      (check (values->list (balanced/ 7 -3)) => '(-2 1)))

    (test-case "random numbers fill their range"
      (let (draws (list-tabulate 300 (lambda (_) (random-integer 3))))
        (check (map (lambda (n) (< 60 (length (filter (cut = n <>) draws)) 140)) '(0 1 2))
               => '(#t #t #t)))
      (let (draws (list-tabulate 50 (lambda (_) (random-integer (expt 10 30)))))
        (check (< -1 (apply min draws) (* 5 (expt 10 29)) (apply max draws) (expt 10 30)) => #t))
      (check (< 0. (random-real) 1.) => #t)
      (check (bytevector-length (random-bytes 11)) => 11)
      (check-exception (random-integer 0) true))

    (test-case "a source can be seeded, saved and restored"
      (let* ((source (make-random-source))
             (draw (cut (random-source-make-integers source) greatest-fixnum))
             (seeded (lambda (i j) (random-source-pseudo-randomize! source i j) (draw))))
        (check (map (cut = (seeded 1 2) <>) (list (seeded 1 2) (seeded 2 1) (seeded 1 3)))
               => '(#t #f #f))
        (random-source-randomize! source)
        (let* ((state (random-source-state-ref source)) (expected (draw)))
          (random-source-state-set! source state)
          (check (draw) => expected))
        (check-exception (random-source-state-set! source '#(1 2)) true)
        (check-exception (slot-set! source 'state #u8()) true)))))
