;; Utilities for real numbers and integers.
(import :std/iter (only-in :std/sugar/checks defcheck-argument-type))
(export (except-out #t extreme-of extreme/map update! step-of) (import: :std/number/modular))

;; `xmin` and `xmax` return one of their arguments unchanged, or an infinity if there is none.
(def (extreme-of beyond? base items)
  (fold (lambda (x best) (if (beyond? x best) x best)) base items))

;; As `xmin`, for a list.
(def (xmin/list (items : :list)) (extreme-of < +inf.0 items))
;; As `xmax`, for a list.
(def (xmax/list (items : :list)) (extreme-of > -inf.0 items))

;; The least of the numbers, which keeps its exactness, or +inf.0 for none.
(def* xmin ((a b) (if (< b a) b a)) (items (xmin/list items)))

;; The greatest of the numbers, which keeps its exactness, or -inf.0 for none.
(def* xmax ((a b) (if (> b a) b a)) (items (xmax/list items)))

;; Lowers a place to the least of the numbers.
(defrule (xmin! place x ...) (set! place (xmin place x ...)))

;; Raises a place to the greatest of the numbers.
(defrule (xmax! place x ...) (set! place (xmax place x ...)))

(def (extreme/map choose limit f items base)
  (let (it (iter items))
    (let loop ((best base))
      (let (item (if (eqv? best limit) iter-end (iter-next! it)))
        (cond ((iter-end? item) (iter-fini! it) best)
              (else (loop (choose best (f item)))))))))

;; The least result of `f` on anything iterable. It stops at -inf.0.
(def (xmin/map (f : :procedure) items (base +inf.0)) (extreme/map xmin -inf.0 f items base))

;; The greatest result of `f` on anything iterable. It stops at +inf.0.
(def (xmax/map (f : :procedure) items (base -inf.0)) (extreme/map xmax +inf.0 f items base))

(defrules step-of ()
  ((_ operator old) (operator old 1))
  ((_ operator old amount ...) (operator old amount ...)))

(defrule (update! place (operator amount ...) (old new) result)
  (let* ((old place) (new (step-of operator old amount ...)))
    (set! place new)
    result))

;; Adds to a place, by default 1.
(defrule (increment! place amount ...) (update! place (+ amount ...) (old new) #!void))

;; Subtracts from a place, by default 1.
(defrule (decrement! place amount ...) (update! place (- amount ...) (old new) #!void))

;; As `increment!`, and gives the new value.
(defrule (pre-increment! place amount ...) (update! place (+ amount ...) (old new) new))

;; As `decrement!`, and gives the new value.
(defrule (pre-decrement! place amount ...) (update! place (- amount ...) (old new) new))

;; As `increment!`, and gives the old value.
(defrule (post-increment! place amount ...) (update! place (+ amount ...) (old new) old))

;; As `decrement!`, and gives the old value.
(defrule (post-decrement! place amount ...) (update! place (- amount ...) (old new) old))

;; A procedure that returns the count, and then adds its arguments to it, or 1.
(def (make-counter (count : :number := 0))
  (case-lambda
    (() (post-increment! count))
    (amounts (post-increment! count (apply + amounts)))))

;; The number rounded towards zero, as an exact integer.
(def (integer-part (x : :real)) => :integer (exact (truncate x)))
;; What is left of the number without its `integer-part`.
(def (fractional-part (x : :real)) (- x (integer-part x)))

;; The nearest multiple below, or for a negative alignment above.
(def (floor-align n alignment) (- n (modulo n alignment)))

;; The nearest multiple above, or for a negative alignment below.
(def (ceiling-align n alignment) (floor-align n (- alignment)))

;; -1, 0 or 1.
(def (real->sign (x : :real)) => :fixnum (cond ((> x 0) 1) ((< x 0) -1) (else 0)))

;; Whether it is an exact integer.
(def (sint? value) (exact-integer? value))

;; Whether it is an exact integer that is not negative.
(def (uint? value) (and (exact-integer? value) (>= value 0)))
;; Whether it is an exact integer above 0.
(def (positive-integer? value) (and (exact-integer? value) (> value 0)))
;; Whether it is an exact integer from 0 up to the end, which is excluded.
(def (uint-below? value end) (and (uint? value) (< value end)))

;; Whether it is an unsigned integer that fits in so many bits.
(def (uint-of-length? value bits) (and (uint? value) (<= (integer-length value) bits)))

;; Whether it is an integer that fits in so many bits, with its sign.
(def (sint-of-length? value bits) (and (sint? value) (< (integer-length value) bits)))

(defcheck-argument-type uint sint exact-integer positive-integer)

;; The bytes that so many bits need.
(def (n-bits->n-u8 (bits : :integer)) => :integer (arithmetic-shift (+ bits 7) -3))

;; The bytes that it needs.
(def (uint-length-in-u8 (n : :integer)) => :integer (n-bits->n-u8 (integer-length n)))

;; The bytes that it needs, with its sign.
(def (sint-length-in-u8 (n : :integer)) => :integer
  (if (zero? n) 0 (n-bits->n-u8 (+ (integer-length n) 1))))

;; The integer that has the same low bits, and fits in that many.
(def (normalize-uint (n : :integer) (bits : :fixnum)) => :integer
  (bitwise-and n (- (arithmetic-shift 1 bits) 1)))

;; The signed integer that has the same low bits, and fits in that many.
(def (normalize-sint (n : :integer) (bits : :fixnum)) => :integer
  (let (low (normalize-uint n bits))
    (if (and (> bits 0) (bit-set? (- bits 1) low)) (- low (arithmetic-shift 1 bits)) low)))

;; Calls `visit` on each integer of a range, whose end is excluded.
(def (for-each-integer (visit : :procedure) (from : :real) (below : :real))
  (do ((i from (+ i 1))) ((>= i below))
    (visit i)))

;; Half of it, rounded down.
(def (half (n : :integer)) => :integer (arithmetic-shift n -1))

;; The first integer of a range from which on the test holds, or `end`.
(def (least-integer (holds? : :procedure) (start : :integer) (end : :integer)) => :integer
  (let search ((low start) (high end))
    (if (< low high)
      (let (middle (half (+ low high)))
        (if (holds? middle) (search low middle) (search (+ middle 1) high)))
      high)))
