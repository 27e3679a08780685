;; Hash functions. Each gives a fixnum that no collection changes. In this file, the numbers 0, 1
;; and 2 stand for eq?, eqv? and equal?.
prelude: :gerbil/core/base
(import ./serial-numbers)
(export eq-hash eqv-hash eq?-hash eqv?-hash equal?-hash procedure-hash immediate-hash
        symbol-hash keyword-hash symbolic-hash string-hash string=?-hash string-ci=?-hash)

(define (%hash-for object equivalence)
  (if (%goes-by-identity? object equivalence)
    (object->serial-number object)
    (%hash object equivalence)))

(define (eq-hash object) (%hash-for object 0))
(define (eqv-hash object) (%hash-for object 1))
(define (equal?-hash object) (%hash-for object 2))
(define eq?-hash eq-hash)
(define eqv?-hash eqv-hash)

(define (procedure-hash (f : :procedure)) (object->serial-number f))
(define (immediate-hash object) (%hash object 0))
(define (symbol-hash (symbol : :symbol)) (%hash symbol 0))
(define (keyword-hash (keyword : :keyword)) (%hash keyword 0))

;; The hash of a symbol or a keyword.
(define (symbolic-hash name) (if (keyword? name) (keyword-hash name) (symbol-hash name)))
(define (string-hash (text : :string)) (%hash text 2))
(define string=?-hash string-hash)
(define (string-ci=?-hash (text : :string)) (%hash (string-foldcase text) 2))
