;; Printing decimal numbers.
;; For the library's own use.
(import :std/error (only-in :std/misc/ports with-output) ./decimals)
(export write-decimal decimal->string LossOfPrecision LossOfPrecision?)

(deferror-class LossOfPrecision ())

(def (pad-left text size char)
  (string-append (make-string (max 0 (- size (string-length text))) char) text))

(def (places-of number)
  (let ((values digits exponent) (decimal->digits-exponent number)) (max 0 (- exponent))))

;; The digits of a decimal number. `integral-digits` and `fractional-digits` are minimums. What
;; `width` leaves no room for is an error, unless `precision-loss-behavior` is truncate or round.
(def (decimal->string (number :~ decimal?) scale: (scale #f) width: (width #f)
                      integral-digits: (least-whole #f) fractional-digits: (least-places #f)
                      pad: (pad #f) always-decimal?: (always-mark? #f)
                      always-sign?: (always-sign? #f) decimal-mark: (mark #\.)
                      precision-loss-behavior: (on-loss :~ (cut memq <> '(error truncate round))
                                                        := 'error))
  => :string
  (def sign (cond ((negative? number) "-") (always-sign? "+") (else "")))
  (def (too-wide)
    (raise/context (LossOfPrecision "the number does not fit the width" irritants: [number width])))
  (let render ((magnitude (abs (* number (expt 10 (or scale 0))))))
    (let* ((whole (floor magnitude))
           (front (pad-left (if (zero? whole) "" (number->string whole)) (or least-whole 0) #\0))
           (needed (places-of magnitude))
           (wanted (max needed (or least-places 0)))
           (places (if width
                     (max 0 (min wanted (- width (string-length sign) (string-length front) 1)))
                     wanted))
           (unit (expt 10 places)))
      (cond ((<= needed places)
             (let (text (string-append
                         sign
                         (if (and (= places 0) (string-empty? front)) "0" front)
                         (if (or always-mark? (> places 0)) (string mark) "")
                         (if (> places 0)
                           (pad-left (number->string (* (- magnitude whole) unit)) places #\0)
                           "")))
               (when (and width (> (string-length text) width)) (too-wide))
               (pad-left text (or width 0) (or pad #\space))))
            ((eq? on-loss 'error) (too-wide))
            (else (render (/ ((if (eq? on-loss 'round) round floor) (* magnitude unit)) unit)))))))

;; Takes a port, as `with-output` does, and the options of `decimal->string`.
(def (write-decimal number . operands)
  (let* ((port? (and (pair? operands) (not (keyword? (car operands)))))
         (text (apply decimal->string number (if port? (cdr operands) operands))))
    (with-output (port (if port? (car operands) (current-output-port)))
      (display text port))))
