;; Arithmetic that takes and gives only fixnums. A result that does not fit is an error.
prelude: :gerbil/core/base
(export #t (rename: fxarithmetic-shift fxshift) (rename: fxquotient fx/) (rename: fxremainder fx%)
        (rename: nonnegative-fixnum? fx>=0?))

(define-open-coded fixnum? %fixnum? (lambda (v) (%fixnum? v)))

;; Whether it is a fixnum that is at least 0.
(def (nonnegative-fixnum? v) (and (fixnum? v) (>= v 0)))

;; Whether it is a fixnum above 0.
(def (fx>0? v) (and (fixnum? v) (> v 0)))

;; Whether it is the fixnum 0.
(def (fx=0? v) (eq? v 0))

;; Whether it is a fixnum below 0.
(def (fx<0? v) (and (fixnum? v) (< v 0)))

;; Whether it is a fixnum that is at most 0.
(def (fx<=0? v) (and (fixnum? v) (<= v 0)))

;; Whether the fixnums are all equal.
(%define-chaining fx= %fx=)

;; Whether each fixnum is below the next.
(%define-chaining fx< %fx<)

;; Whether each fixnum is above the next.
(%define-chaining fx> %fx>)

;; Whether no fixnum is above the next.
(%define-chaining fx<= %fx<=)

;; Whether no fixnum is below the next.
(%define-chaining fx>= %fx>=)

;; Whether the fixnum is 0.
(def (fxzero? n) (fx= n 0))
;; Whether the fixnum is above 0.
(def (fxpositive? n) (fx> n 0))
;; Whether the fixnum is below 0.
(def (fxnegative? n) (fx< n 0))
;; Whether 2 divides the fixnum.
(def (fxeven? n) (%fx-even? n))
;; Whether 2 does not divide the fixnum.
(def (fxodd? n) (not (%fx-even? n)))

(%define-folding fx+ %fixnum+ (() 0) (((n : :fixnum)) n))
(%define-folding fx* %fixnum* (() 1) (((n : :fixnum)) n))
(%define-folding fx- %fixnum- ((n) (%fixnum- 0 n)))

;; The least of the fixnums.
(%define-folding fxmin %fx-min (((n : :fixnum)) n))

;; The greatest of the fixnums.
(%define-folding fxmax %fx-max (((n : :fixnum)) n))

;; One more.
(def (fx1+ n) (fx+ n 1))

;; One less.
(def (fx1- n) (fx- n 1))
;; The fixnum without its sign.
(def (fxabs n) (if (fx< n 0) (fx- 0 n) n))
;; The fixnum times itself.
(def (fxsquare n) (fx* n n))

;; The sum, which wraps around where `fx+` would overflow.
(%define-folding fxwrap+ %fxwrap+ (() 0) (((n : :fixnum)) n))

;; The product, which wraps around where `fx*` would overflow.
(%define-folding fxwrap* %fxwrap* (() 1) (((n : :fixnum)) n))

;; The difference, which wraps around where `fx-` would overflow.
(%define-folding fxwrap- %fxwrap- ((n) (%fxwrap- 0 n)))

;; As `fxabs`, but wraps around where that would overflow.
(def (fxwrapabs n) (if (fx< n 0) (fxwrap- 0 n) n))

;; As `fxsquare`, but wraps around where that would overflow.
(def (fxwrapsquare n) (fxwrap* n n))

;; As `fxquotient`, but wraps around where that would overflow.
(def (fxwrapquotient n d) (if (eq? d -1) (fxwrap- 0 n) (fxquotient n d)))
;; Shifts towards the high end, and drops the bits that do not fit.
(def (fxwraparithmetic-shift-left n (count : :natural)) (fxwraparithmetic-shift n count))

;; The bits that all the fixnums have.
(%define-folding fxand %fxand (() -1) (((n : :fixnum)) n))

;; The bits that any of the fixnums has.
(%define-folding fxior %fxior (() 0) (((n : :fixnum)) n))

;; The bits that an odd number of the fixnums have.
(%define-folding fxxor %fxxor (() 0) (((n : :fixnum)) n))

;; The complement of a fixnum.
(def (fxnot n) (fxxor n -1))
;; The complement of their `and`.
(def (fxnand a b) (fxnot (fxand a b)))
;; The complement of their `or`.
(def (fxnor a b) (fxnot (fxior a b)))

;; The `and` of the complement of `a`, and `b`.
(def (fxandc1 a b) (fxand (fxnot a) b))

;; The `and` of `a`, and the complement of `b`.
(def (fxandc2 a b) (fxand a (fxnot b)))

;; The `or` of the complement of `a`, and `b`.
(def (fxorc1 a b) (fxior (fxnot a) b))

;; The `or` of `a`, and the complement of `b`.
(def (fxorc2 a b) (fxior a (fxnot b)))

;; The bits of `ones` where the mask has a 1, and of `zeros` elsewhere.
(def (fxif mask ones zeros) (fxxor zeros (fxand mask (fxxor ones zeros))))
;; The index of its lowest bit that is 1, or -1 for 0.
(def (fxfirst-set-bit (n : :fixnum)) (first-set-bit n))

;; For two fixnums, the bits in which they agree.
(def (fxeqv . fixnums)
  (let ((differences (%apply fxxor fixnums)))
    (if (even? (length fixnums)) (fxnot differences) differences)))
