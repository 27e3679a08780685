;; Base64 and base64url, as in RFC 4648.
(import :std/error)
(export base64-string->u8vector base64-substring->u8vector
        u8vector->base64-string subu8vector->base64-string
        (rename: base64-string->u8vector base64-decode)
        (rename: base64-substring->u8vector base64-decode-substring)
        (rename: u8vector->base64-string base64-encode)
        (rename: subu8vector->base64-string base64-encode-subu8vector))

(def standard-digits (@bytes "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"))
(def url-digits (@bytes "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"))

(def no-digit 64)

;; The value of each ASCII character.
(def (values-of digits)
  (let (table (make-u8vector 128 no-digit))
    (do ((i 0 (+ i 1))) ((= i 64) table) (u8vector-set! table (u8vector-ref digits i) i))))

(def standard-values (values-of standard-digits))
(def url-values (values-of url-digits))

(defrule (shift-left n count) (fxarithmetic-shift-left n count))
(defrule (shift-right n count) (fxarithmetic-shift-right n count))

(def (encode (bytes : :u8vector) (start : :fixnum) (end : :fixnum) (digits : :u8vector) padding?)
  (def size (- end start))
  (def text (make-u8vector (* 4 (quotient (+ size 2) 3))))
  (defrule (byte-at i) (if (< i end) (u8vector-ref bytes i) 0))
  (defrule (put! at bits) (u8vector-set! text at (u8vector-ref digits (fxand bits 63))))
  (do ((i start (+ i 3)) (at 0 (+ at 4)))
      ((>= i end))
    (let (bits (fxior (shift-left (byte-at i) 16) (shift-left (byte-at (+ i 1)) 8)
                      (byte-at (+ i 2))))
      (put! at (shift-right bits 18))
      (put! (+ at 1) (shift-right bits 12))
      (put! (+ at 2) (shift-right bits 6))
      (put! (+ at 3) bits)))
  (let (used (quotient (+ (* 4 size) 2) 3))
    (u8vector-fill! text (char->integer #\=) used)
    (utf8->string text 0 (if padding? (u8vector-length text) used))))

(def (in-lines text width)
  (let next ((start 0) (lines []))
    (if (< start (string-length text))
      (let (end (min (+ start width) (string-length text)))
        (next end (cons (substring text start end) lines)))
      (string-join (reverse! lines) #\newline))))

;; A width above 0 breaks the text into lines.
(def (subu8vector->base64-string (bytes : :u8vector) (start : :fixnum) (end : :fixnum)
                                 width: (width : :fixnum := 0) padding?: (padding? #t)
                                 urlsafe?: (url? #f))
  (check-argument (<= 0 start end (u8vector-length bytes)) "a range of the bytes" end)
  (let (text (encode bytes start end (if url? url-digits standard-digits) padding?))
    (if (> width 0) (in-lines text width) text)))

;; The bytes as text. A width above 0 breaks that into lines.
(def (u8vector->base64-string (bytes : :u8vector) width: (width 0) padding?: (padding? #t)
                              urlsafe?: (url? #f))
  (subu8vector->base64-string bytes 0 (u8vector-length bytes)
                              width: width padding?: padding? urlsafe?: url?))

;; White space may stand anywhere.
(def (decode (text : :string) (start : :fixnum) (end : :fixnum) (table : :u8vector) unpadded-ok?)
  (def bytes (make-u8vector (quotient (* 3 (- end start)) 4)))
  (def (reject why at) (error (string-append "invalid base64: " why) at))
  (def (finish at size spare)
    (let count ((i at) (pads 0))
      (cond ((< i end)
             (let (c (string-ref text i))
               (cond ((eq? c #\=) (count (+ i 1) (+ pads 1)))
                     ((char-whitespace? c) (count (+ i 1) pads))
                     (else (reject "an unexpected character at index" i)))))
            ((= spare 6) (reject "a lone last digit before index" at))
            ((not (or (= pads (quotient spare 2)) (and unpadded-ok? (= pads 0))))
             (reject "wrong padding at index" at))
            ((= size (u8vector-length bytes)) bytes)
            (else (subu8vector bytes 0 size)))))
  ;; The low `spare` bits of `bits` are in no byte yet.
  (let next ((i start) (size 0) (bits 0) (spare 0))
    (let* ((code (if (< i end) (char->integer (string-ref text i)) 0))
           (value (if (< code 128) (u8vector-ref table code) no-digit)))
      (cond ((< value no-digit)
             (let (bits (fxior (shift-left (fxand bits 63) 6) value))
               (cond ((= spare 0) (next (+ i 1) size bits 6))
                     (else
                      (let (spare (fxand (- spare 2) 7))
                        (u8vector-set! bytes size (fxand (shift-right bits spare) 255))
                        (next (+ i 1) (+ size 1) bits spare))))))
            ((char-whitespace? (integer->char code)) (next (+ i 1) size bits spare))
            (else (finish i size spare))))))

;; As `base64-string->u8vector`, for a range of the text.
(def (base64-substring->u8vector (text : :string) (start : :fixnum) (end : :fixnum)
                                 nopadding-ok?: (unpadded-ok? #t) urlsafe?: (url? #f))
  (check-argument (<= 0 start end (string-length text)) "a range of the string" end)
  (decode text start end (if url? url-values standard-values) unpadded-ok?))

;; The bytes that the text stands for. White space may stand anywhere in it.
(def (base64-string->u8vector (text : :string) nopadding-ok?: (unpadded-ok? #t) urlsafe?: (url? #f))
  (base64-substring->u8vector text 0 (string-length text)
                              nopadding-ok?: unpadded-ok? urlsafe?: url?))
