;; The number procedures that are not primitives themselves.
(define-library (jird numbers)
  (export + - * / = < > <= >= min max gcd lcm square
          complex? rational? integer? exact? inexact? nan? zero? positive? negative? odd?
          floor/ floor-remainder truncate/ truncate-quotient truncate-remainder
          rationalize log atan number->string string->number %define-folding %define-chaining)
  (import (jird core) (jird syntax))
  (begin
    ;; Each clause is for fewer than two arguments.
    (define-syntax %define-folding
      (syntax-rules ()
        ((_ name op clause ...)
         (define-open-coded name op
           (case-lambda
             clause ...
             ((a b) (op a b))
             ((a . more)
              (let fold ((result a) (more more))
                (if (null? more) result (fold (op result (car more)) (cdr more))))))))))

    ;; The sum of the numbers.
    (%define-folding + %+ (() 0) (((z : :number)) z))

    ;; The product of the numbers.
    (%define-folding * %* (() 1) (((z : :number)) z))

    ;; The first number less the others, or the negation of a single one.
    (%define-folding - %- ((z) (%negate z)))

    ;; The first number divided by the others, or the reciprocal of a single one.
    (%define-folding / %/ ((z) (%/ 1 z)))

    ;; The least of the numbers.
    (%define-folding min %min (((x : :real)) x))

    ;; The greatest of the numbers.
    (%define-folding max %max (((x : :real)) x))

    ;; The greatest common divisor.
    (%define-folding gcd %gcd (() 0) ((n) (%gcd n 0)))

    ;; The least common multiple.
    (%define-folding lcm %lcm (() 1) ((n) (%lcm n 1)))

    ;; The loop goes on after a pair that is out of order, to check the type of every argument.
    (define-syntax %define-chaining
      (syntax-rules ()
        ((_ name op)
         (define-open-coded name op
           (case-lambda
             ((a b) (op a b))
             ((a) (op a a) #t)
             ((a . more)
              (let chain ((holds #t) (a a) (more more))
                (if (null? more)
                    holds
                    (let ((b (car more)))
                      (chain (if (op a b) holds #f) b (cdr more)))))))))))

    ;; Whether the numbers are all equal.
    (%define-chaining = %=)

    ;; Whether each number is below the next.
    (%define-chaining < %<)

    ;; Whether each number is above the next.
    (%define-chaining > %>)

    ;; Whether no number is above the next.
    (%define-chaining <= %<=)

    ;; Whether no number is below the next.
    (%define-chaining >= %>=)

    ;; The number times itself.
    (define (square z) (%* z z))

    ;; Whether it is a number of any kind.
    (define (complex? v) (number? v))

    ;; Whether it is a real number that is finite.
    (define (rational? v) (if (%flonum? v) (%fl-finite? v) (real? v)))

    ;; Whether it is a whole number, exact or not.
    (define (integer? v) (or (exact-integer? v) (and (%flonum? v) (%fl-integer? v))))

    ;; Whether the number is a flonum, or has one as a part.
    (define (inexact? (z : :number))
      (if (real? z) (%flonum? z) (or (%flonum? (real-part z)) (%flonum? (imag-part z)))))

    ;; Whether the number has no flonum in it.
    (define (exact? (z : :number)) (not (inexact? z)))

    ;; Whether the number, or a part of it, is +nan.0.
    (define (nan? z) (not (%= z z)))
    ;; Whether the number is equal to 0.
    (define (zero? z) (%= z 0))
    ;; Whether the number is above 0.
    (define (positive? x) (%> x 0))
    ;; Whether the number is below 0.
    (define (negative? x) (%< x 0))
    ;; Whether 2 does not divide the integer.
    (define (odd? n) (not (even? n)))

    ;; Two results: the quotient rounded down, and the remainder.
    (define (floor/ a b) (%values (floor-quotient a b) (modulo a b)))

    ;; The remainder that has the sign of the divisor.
    (define (floor-remainder a b) (modulo a b))

    ;; Two results: the quotient rounded towards zero, and the remainder.
    (define (truncate/ a b) (%values (quotient a b) (remainder a b)))
    ;; The quotient, rounded towards zero.
    (define (truncate-quotient a b) (quotient a b))

    ;; The remainder that has the sign of the dividend.
    (define (truncate-remainder a b) (remainder a b))

    ;; The simplest rational from `low` to `high`, which are exact and positive. It follows their
    ;; continued fractions until those differ. Each step makes garbage, so this is no primitive.
    (define (%simplest-positive low high)
      (let ((whole (ceiling low)))
        (if (%<= whole high)
            whole
            (let ((below (%- whole 1)))
              (%+ below
                  (%/ 1 (%simplest-positive (%/ 1 (%- high below)) (%/ 1 (%- low below)))))))))

    (define (%simplest-near x margin)
      (let ((size (abs x)))
        (if (%<= size margin)
            0
            (let ((simplest (%simplest-positive (%- size margin) (%+ size margin))))
              (if (%< x 0) (%negate simplest) simplest)))))

    ;; The simplest rational that is within `y` of `x`.
    (define (rationalize (x : :real) (y : :real))
      (cond ((and (finite? x) (finite? y))
             (let ((simplest (%simplest-near (exact x) (abs (exact y)))))
               (if (or (%flonum? x) (%flonum? y)) (inexact simplest) simplest)))
            ((finite? y) x)
            ((and (finite? x) (infinite? y)) 0.)
            (else +nan.0)))

    ;; The natural logarithm, or that to a base.
    (define log
      (case-lambda
        ((z) (%log z))
        ((z base) (%/ (%log z) (%log base)))))

    ;; The arc tangent of `z`, or the angle of the point (x, y).
    (define atan
      (case-lambda
        ((z) (%atan z))
        ((y x) (%atan2 y x))))

    ;; The text of a number, by default in the radix 10.
    (define number->string
      (case-lambda
        (((z : :number)) (%number->string z 10))
        (((z : :number) (radix : :fixnum)) (%number->string z radix))))

    ;; The number that the text spells, or #f.
    (define string->number
      (case-lambda
        (((text : :string)) (%string->number text 10))
        (((text : :string) (radix : :fixnum)) (%string->number text radix))))))
