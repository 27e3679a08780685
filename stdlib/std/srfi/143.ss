;; SRFI 143: fixnums. The prelude has most of it.
(export (except-out #t with-carry) fixnum? fxzero? fxpositive? fxnegative? fxodd? fxeven? fxmax
        fxmin fx+ fx- fx* fxquotient fxremainder fxabs fxsquare fxnot fxand fxior fxxor
        fxarithmetic-shift fxarithmetic-shift-left fxarithmetic-shift-right fxbit-count fxlength
        fxif fxbit-set? fxfirst-set-bit (rename: fx= fx=?) (rename: fx< fx<?) (rename: fx> fx>?)
        (rename: fx<= fx<=?) (rename: fx>= fx>=?))

;; The bits in a fixnum, with its sign.
(def fx-width 61)
;; The least fixnum.
(def fx-least (- (expt 2 (- fx-width 1))))
;; The greatest fixnum.
(def fx-greatest (- -1 fx-least))

;; Its negation.
(def (fxneg (n : :fixnum)) => :fixnum (fx- n))

;; Two results: the square root rounded down, and what is left over.
(def (fxsqrt (n : :fixnum)) (exact-integer-sqrt n))

(def (with-carry n)
  (let ((values carry low) (balanced/ n (expt 2 fx-width)))
    (values low carry)))

;; Two results: the low bits of a + b + c, and the carry.
(def (fx+/carry (a : :fixnum) (b : :fixnum) (c : :fixnum)) (with-carry (+ a b c)))

;; Two results: the low bits of a - b - c, and the carry.
(def (fx-/carry (a : :fixnum) (b : :fixnum) (c : :fixnum)) (with-carry (- a b c)))

;; Two results: the low bits of ab + c, and the carry.
(def (fx*/carry (a : :fixnum) (b : :fixnum) (c : :fixnum)) (with-carry (+ (* a b) c)))

;; As `copy-bit`, for a fixnum.
(def (fxcopy-bit index (n : :fixnum) bit) (: (copy-bit index n bit) :fixnum))
;; As `bit-field`, for a fixnum.
(def (fxbit-field (n : :fixnum) start end) (: (bit-field n start end) :fixnum))

;; As `bit-field-rotate`, for a fixnum.
(def (fxbit-field-rotate (n : :fixnum) count start end)
  (: (bit-field-rotate n count start end) :fixnum))

;; As `bit-field-reverse`, for a fixnum.
(def (fxbit-field-reverse (n : :fixnum) start end) (: (bit-field-reverse n start end) :fixnum))
