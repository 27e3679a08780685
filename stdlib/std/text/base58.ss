;; Base58. The bytes are one big-endian number, and each leading zero byte is a zero digit.
(import :std/error ./hex)
(export base58-encode base58-decode base58-btc-alphabet base58-flickr-alphabet)

(def base58-btc-alphabet "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz")
(def base58-flickr-alphabet "123456789abcdefghijkmnopqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ")

(def (count-leading zero? size)
  (do ((i 0 (+ i 1))) ((or (= i size) (not (zero? i))) i)))

;; The bytes as text.
;;
;; Both directions work on halves, since a digit at a time would take quadratic time.
(def (base58-encode (bytes : :u8vector) (alphabet : :string := base58-btc-alphabet)) => :string
  (def size (u8vector-length bytes))
  (def zeros (count-leading (lambda (i) (= (u8vector-ref bytes i) 0)) size))
  ;; A digit holds more than 5 bits.
  (def text (make-string (+ (quotient (* 8 size) 5) 1) (string-ref alphabet 0)))
  (def (fill! n start end)
    (cond ((= n 0))
          ((= (- end start) 1) (string-set! text start (string-ref alphabet n)))
          (else (let* ((middle (quotient (+ start end) 2))
                       ((values high low) (floor/ n (expt 58 (- end middle)))))
                  (fill! high start middle)
                  (fill! low middle end)))))
  (fill! (or (string->number (hex-encode bytes) 16) 0) 0 (string-length text))
  (string-copy text (- (leading-zeros text alphabet) zeros)))

(def (leading-zeros text alphabet)
  (count-leading (lambda (i) (eq? (string-ref text i) (string-ref alphabet 0)))
                 (string-length text)))

;; The bytes that the text stands for.
(def (base58-decode (text : :string) (alphabet : :string := base58-btc-alphabet)) => :u8vector
  (def (value start end)
    (case (- end start)
      ((0) 0)
      ((1) (or (string-index alphabet (string-ref text start))
               (raise-bad-argument base58-decode "a digit of base58" (string-ref text start))))
      (else (let (middle (quotient (+ start end) 2))
              (+ (* (value start middle) (expt 58 (- end middle))) (value middle end))))))
  (let (n (value 0 (string-length text)))
    (u8vector-append (make-u8vector (leading-zeros text alphabet) 0)
                     (hex-decode (if (= n 0) "" (number->string n 16))))))
