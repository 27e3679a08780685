;; The arithmetic of decimal numbers.
;; For the library's own use.
(import :std/error :std/misc/number)
(export #t)

;; The n for which the value is 5 to the power n, or #f.
(def (power-of-5 value)
  (and (positive-integer? value)
       (let ((values rest power) (factor-out-powers value 5))
         (and (= rest 1) power))))

;; Whether it is an exact rational that a finite string of digits can spell.
(def (decimal? value)
  (and (rational? value) (exact? value)
       (let ((values odd-part twos) (factor-out-powers-of-2 (denominator value)))
         (and (power-of-5 odd-part) #t))))

;; For the denominator of a decimal, returns what makes it a power of ten, and that power.
(def (find-decimal-multiplier (divisor :~ positive-integer?))
  (let* (((values odd-part twos) (factor-out-powers-of-2 divisor))
         (fives (or (power-of-5 odd-part)
                    (raise-bad-argument divisor "denominator of a decimal" divisor)))
         (power (max twos fives)))
    (values (quotient (expt 10 power) divisor) power)))

;; How many decimal digits it has. Zero has one.
(def (count-significant-digits (n : :integer)) => :fixnum
  (string-length (number->string (abs n))))

;; Returns an integer without trailing zeros, and the power of ten that makes it the number.
(def (decimal->digits-exponent (number :~ decimal?))
  (if (integer? number)
    (factor-out-powers number 10)
    (let ((values multiplier power) (find-decimal-multiplier (denominator number)))
      (values (* (numerator number) multiplier) (- power)))))

;; The digits times ten to the power of the exponent.
(def (digits-exponent->decimal (digits : :integer) (exponent : :integer))
  (* digits (expt 10 exponent)))
