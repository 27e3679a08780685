;; Bytes as hexadecimal digits.
(import :std/error)
(export hex-encode hex-decode (rename: hex-encode hexlify) (rename: hex-decode unhexlify)
        hex-decode-byte hex-decode-nibble hex unhex unhex*)

;; The digit for a value below 16.
(def (hex (value : :fixnum)) => :char (string-ref "0123456789abcdef" value))

;; The value of each ASCII character, or 16. Tests of ranges would be mispredicted.
(def digit-values
  (list->u8vector (map (lambda (code) (or (string->number (string (integer->char code)) 16) 16))
                       (iota 128))))

;; The value of a digit, or #f.
(def (unhex* (digit : :char))
  (let* ((code (char->integer digit)) (value (if (< code 128) (u8vector-ref digit-values code) 16)))
    (and (< value 16) value)))

;; The value of a digit.
(def (unhex (digit : :char))
  (or (unhex* digit) (raise-bad-argument unhex "a hexadecimal digit" digit)))

;; The value of the digit at an index.
(def (hex-decode-nibble (text : :string) (at : :fixnum)) (unhex (string-ref text at)))

;; The value of the two digits at an index.
(def (hex-decode-byte (text : :string) (at : :fixnum))
  (+ (* 16 (hex-decode-nibble text at)) (hex-decode-nibble text (+ at 1))))

;; Two lower-case digits for each byte.
(def (hex-encode (bytes : :u8vector) (start : :fixnum := 0) (end :? :fixnum := #f)) => :string
  (let* ((end (or end (u8vector-length bytes))) (text (make-string (* 2 (- end start)))))
    (do ((i start (+ i 1)) (at 0 (+ at 2)))
        ((>= i end) text)
      (let (byte (u8vector-ref bytes i))
        (string-set! text at (hex (fxarithmetic-shift-right byte 4)))
        (string-set! text (+ at 1) (hex (fxand byte 15)))))))

;; An odd number of digits is read as if a zero led them.
(def (hex-decode (text : :string) (start : :fixnum := 0) (end :? :fixnum := #f)) => :u8vector
  (let* ((end (or end (string-length text)))
         (odd (fxand (- end start) 1))
         (bytes (make-u8vector (quotient (+ (- end start) odd) 2))))
    (when (= odd 1) (u8vector-set! bytes 0 (hex-decode-nibble text start)))
    (do ((at (+ start odd) (+ at 2)) (i odd (+ i 1)))
        ((>= at end) bytes)
      (u8vector-set! bytes i (hex-decode-byte text at)))))
