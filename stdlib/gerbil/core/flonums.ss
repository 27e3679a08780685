;; Arithmetic that takes and gives only flonums.
prelude: :gerbil/core/base
(export #t)

(define-open-coded flonum? %flonum? (lambda (v) (%flonum? v)))

;; Whether the flonums are all equal.
(%define-chaining fl= %fl=)

;; Whether each flonum is below the next.
(%define-chaining fl< %fl<)

;; Whether each flonum is above the next.
(%define-chaining fl> %fl>)

;; Whether no flonum is above the next.
(%define-chaining fl<= %fl<=)

;; Whether no flonum is below the next.
(%define-chaining fl>= %fl>=)

(%define-folding fl+ %fl+ (() 0.) (((x : :flonum)) x))
(%define-folding fl* %fl* (() 1.) (((x : :flonum)) x))
(%define-folding fl- %fl- ((x) (%fl-negate x)))
(%define-folding fl/ %fl/ ((x) (%fl/ 1. x)))

;; The least of the flonums.
(%define-folding flmin %fl-min (((x : :flonum)) x))

;; The greatest of the flonums.
(%define-folding flmax %fl-max (((x : :flonum)) x))

(defrule (%define-unary (name primitive) ...)
  (begin (define-open-coded name primitive (lambda (x) (primitive x))) ...))

;; Does for one flonum what the name says.
(%define-unary (fixnum->flonum %fx-inexact) (flabs %fl-abs) (flfloor %fl-floor)
               (flceiling %fl-ceiling) (flround %fl-round) (fltruncate %fl-truncate)
               (flexp %fl-exp) (flsin %fl-sin) (flcos %fl-cos) (fltan %fl-tan)
               (flfinite? %fl-finite?) (flinteger? %fl-integer?))

;; The natural logarithm, or that to a base.
(def fllog
  (case-lambda
    ((x) (%fllog x))
    ((x base) (fl/ (%fllog x) (%fllog base)))))

;; The arc tangent of `x`, or the angle of the point (x, y).
(def flatan
  (case-lambda
    ((x) (%fl-atan x))
    ((y x) (%fl-atan2 y x))))

;; The flonum times itself.
(def (flsquare x) (fl* x x))
;; Whether the flonum is a zero of either sign.
(def (flzero? x) (fl= x 0.))
;; Whether the flonum is above 0.
(def (flpositive? x) (fl> x 0.))
;; Whether the flonum is below 0.
(def (flnegative? x) (fl< x 0.))
;; Whether the flonum is +nan.0.
(def (flnan? x) (not (fl= x x)))
;; Whether the flonum is +inf.0 or -inf.0.
(def (flinfinite? x) (fl= (flabs x) +inf.0))
;; Whether 2 divides the flonum, which must be whole.
(def (fleven? (x : :flonum)) (even? x))
;; Whether 2 does not divide the flonum, which must be whole.
(def (flodd? (x : :flonum)) (not (even? x)))
;; The numerator of the flonum as a fraction.
(def (flnumerator (x : :flonum)) (numerator x))
;; The denominator of the flonum as a fraction.
(def (fldenominator (x : :flonum)) (denominator x))
