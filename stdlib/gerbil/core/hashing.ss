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

;; A hash that is the same for objects that are eq?.
(define (eq-hash object) (%hash-for object 0))
;; A hash that is the same for objects that are eqv?.
(define (eqv-hash object) (%hash-for object 1))
;; A hash that is the same for objects that are equal?.
(define (equal?-hash object) (%hash-for object 2))
;; As `eq-hash`.
(define eq?-hash eq-hash)
;; As `eqv-hash`.
(define eqv?-hash eqv-hash)

;; A hash of the procedure's identity.
(define (procedure-hash (f : :procedure)) (object->serial-number f))
;; A hash of a value that is not in the heap.
(define (immediate-hash object) (%hash object 0))
;; A hash of the symbol.
(define (symbol-hash (symbol : :symbol)) (%hash symbol 0))
;; A hash of the keyword.
(define (keyword-hash (keyword : :keyword)) (%hash keyword 0))

;; The hash of a symbol or a keyword.
(define (symbolic-hash name) (if (keyword? name) (keyword-hash name) (symbol-hash name)))
;; A hash of the text.
(define (string-hash (text : :string)) (%hash text 2))
;; As `string-hash`.
(define string=?-hash string-hash)
;; A hash of the text, which is the same in either case.
(define (string-ci=?-hash (text : :string)) (%hash (string-foldcase text) 2))
