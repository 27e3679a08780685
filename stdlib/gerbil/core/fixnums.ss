;; Arithmetic that takes and gives only fixnums. A result that does not fit is an error.
prelude: :gerbil/core/base
(export #t (rename: fxarithmetic-shift fxshift) (rename: fxquotient fx/) (rename: fxremainder fx%)
        (rename: nonnegative-fixnum? fx>=0?))

(define-open-coded fixnum? %fixnum? (lambda (v) (%fixnum? v)))
(def (nonnegative-fixnum? v) (and (fixnum? v) (>= v 0)))
(def (fx>0? v) (and (fixnum? v) (> v 0)))
(def (fx=0? v) (eq? v 0))
(def (fx<0? v) (and (fixnum? v) (< v 0)))
(def (fx<=0? v) (and (fixnum? v) (<= v 0)))

(%define-chaining fx= %fx=)
(%define-chaining fx< %fx<)
(%define-chaining fx> %fx>)
(%define-chaining fx<= %fx<=)
(%define-chaining fx>= %fx>=)

(def (fxzero? n) (fx= n 0))
(def (fxpositive? n) (fx> n 0))
(def (fxnegative? n) (fx< n 0))
(def (fxeven? n) (%fx-even? n))
(def (fxodd? n) (not (%fx-even? n)))

(%define-folding fx+ %fixnum+ (() 0) (((n : :fixnum)) n))
(%define-folding fx* %fixnum* (() 1) (((n : :fixnum)) n))
(%define-folding fx- %fixnum- ((n) (%fixnum- 0 n)))
(%define-folding fxmin %fx-min (((n : :fixnum)) n))
(%define-folding fxmax %fx-max (((n : :fixnum)) n))

(def (fx1+ n) (fx+ n 1))
(def (fx1- n) (fx- n 1))
(def (fxabs n) (if (fx< n 0) (fx- 0 n) n))
(def (fxsquare n) (fx* n n))

(%define-folding fxwrap+ %fxwrap+ (() 0) (((n : :fixnum)) n))
(%define-folding fxwrap* %fxwrap* (() 1) (((n : :fixnum)) n))
(%define-folding fxwrap- %fxwrap- ((n) (%fxwrap- 0 n)))

(def (fxwrapabs n) (if (fx< n 0) (fxwrap- 0 n) n))
(def (fxwrapsquare n) (fxwrap* n n))
(def (fxwrapquotient n d) (if (eq? d -1) (fxwrap- 0 n) (fxquotient n d)))
(def (fxwraparithmetic-shift-left n (count : :natural)) (fxwraparithmetic-shift n count))

(%define-folding fxand %fxand (() -1) (((n : :fixnum)) n))
(%define-folding fxior %fxior (() 0) (((n : :fixnum)) n))
(%define-folding fxxor %fxxor (() 0) (((n : :fixnum)) n))

(def (fxnot n) (fxxor n -1))
(def (fxnand a b) (fxnot (fxand a b)))
(def (fxnor a b) (fxnot (fxior a b)))
(def (fxandc1 a b) (fxand (fxnot a) b))
(def (fxandc2 a b) (fxand a (fxnot b)))
(def (fxorc1 a b) (fxior (fxnot a) b))
(def (fxorc2 a b) (fxior a (fxnot b)))
(def (fxif mask ones zeros) (fxxor zeros (fxand mask (fxxor ones zeros))))
(def (fxfirst-set-bit (n : :fixnum)) (first-set-bit n))

(def (fxeqv . fixnums)
  (let ((differences (%apply fxxor fixnums)))
    (if (even? (length fixnums)) (fxnot differences) differences)))
