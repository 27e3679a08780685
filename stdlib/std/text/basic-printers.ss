;; Integers in other bases and in fixed widths. An output is what `call-with-output` takes.
(import :std/error :std/misc/ports)
(export write-n-chars display-integer/base display-integer/fit)

;; Writes a character so many times.
(def (write-n-chars (count : :fixnum) (c : :char) (port : :port))
  (write-string (make-string (max count 0) c) port))

;; Writes the integer in a base.
(def (display-integer/base (n : :integer) (base : :fixnum) (output #t))
  (call-with-output output (number->string n base)))

;; Pads with zeros, after any sign.
(def (display-integer/fit (n : :integer) (width : :fixnum) (output #t) base: (base : :fixnum := 10))
  (let* ((sign (if (negative? n) "-" ""))
         (digits (number->string (abs n) base))
         (padding (- width (string-length sign) (string-length digits))))
    (check-argument (>= padding 0) "a width that the integer fits" width)
    (call-with-output output (string-append sign (make-string padding #\0) digits))))
