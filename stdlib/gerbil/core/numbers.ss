;; Gambit's and Gerbil's additions to generic arithmetic.
prelude: :gerbil/core/base
(export #t)

;; One more.
(def (1+ z) (+ z 1))

;; One less.
(def (1- z) (- z 1))
;; As `inexact`.
(def (exact->inexact z) (inexact z))
;; As `exact`.
(def (inexact->exact z) (exact z))
;; The number with its imaginary part negated.
(def (conjugate (z : :number)) (make-rectangular (real-part z) (- (imag-part z))))

;; The square root, rounded down.
(def (integer-sqrt (n : :integer))
  (call-with-values (lambda () (exact-integer-sqrt n)) (lambda (root left-over) root)))

;; Newton's method, from above. The root of the upper half of the bits gives a start that is near.
(def (%nth-root n degree)
  (let ((shift (quotient (integer-length n) (* 2 degree))))
    (let improve ((guess (if (eq? shift 0)
                             4
                             (arithmetic-shift
                              (+ (%nth-root (arithmetic-shift n (- (* shift degree))) degree) 1)
                              shift))))
      (let ((next (quotient (+ (* (- degree 1) guess) (quotient n (expt guess (- degree 1))))
                            degree)))
        (if (< next guess) (improve next) guess)))))

;; The root of that degree, rounded down.
(def (integer-nth-root (n : :integer) (degree : :integer))
  (cond ((< n 0) (%fail "expected a non-negative exact integer, but got" (list n)))
        ((< degree 1) (%fail "expected a positive degree, but got" (list degree)))
        ((<= (integer-length n) degree) (min n 1))
        (else (%nth-root n degree))))

;; Each kind of division rounds down, and then up after all if `goes-up` holds. That sees the
;; quotient and the remainder so far, and the divisor.
(defrule (%define-division (both quotient-name remainder-name) (q r d) goes-up)
  (begin
    (def (quotient-name n d)
      (let ((q (floor-quotient n d)) (r (modulo n d)))
        (if (and (not (zero? r)) goes-up) (+ q 1) q)))
    (def (remainder-name n d) (- n (* d (quotient-name n d))))
    ;; It gives the quotient and the remainder.
    (def (both n d)
      (let ((q (quotient-name n d)))
        (values q (- n (* d q)))))))

;; Division that rounds the quotient up.
(%define-division (ceiling/ ceiling-quotient ceiling-remainder) (q r d) #t)

;; Division whose remainder is never negative.
(%define-division (euclidean/ euclidean-quotient euclidean-remainder) (q r d) (< d 0))

;; Division that rounds the quotient to the nearest integer, and a tie to the even one.
(%define-division (round/ round-quotient round-remainder) (q r d)
  (if (= (* 2 r) d) (odd? q) (> (abs (* 2 r)) (abs d))))

;; Division whose remainder is at least -|d|/2, and below |d|/2.
(%define-division (balanced/ balanced-quotient balanced-remainder) (q r d)
  (if (< d 0) (< (* 2 r) d) (>= (* 2 r) d)))
