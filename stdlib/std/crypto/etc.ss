;; Random bytes, and what the other modules of :std/crypto share.
(require jird-openssl)
(import (only-in :jird/gerbil %crypto-error %crypto-random!) :std/error)
(export libcrypto-error? raise-libcrypto-error with-libcrypto-error call-with-binary-input
        random-bytes random-bytes! as-bytes)

(deferror-class LibCryptoError () libcrypto-error?)

;; Raises an error that says what OpenSSL last reported.
(def (raise-libcrypto-error . irritants)
  (raise (LibCryptoError (string-append "libcrypto: " (%crypto-error)) irritants: irritants)))

;; The value of the expression, unless that is #f or 0.
(defrule (with-libcrypto-error expression irritant ...)
  (let (result expression)
    (if (memq result '(#f 0)) (raise-libcrypto-error irritant ...) result)))

;; A u8vector as it is, or a string in UTF-8.
(def (as-bytes (in :~ (? (or u8vector? string?)))) => :u8vector
  (if (string? in) (string->utf8 in) in))

;; Calls (consume bytes start end) on a range of a u8vector or a string, or on each piece of a port.
(def (call-with-binary-input (consume : :procedure) (in :~ (? (or u8vector? string? input-port?)))
                             (start #f) (end #f))
  (cond ((u8vector? in) (consume in (or start 0) (or end (u8vector-length in))))
        ((string? in)
         (call-with-binary-input consume
                                 (string->utf8 in (or start 0) (or end (string-length in)))))
        (else
         (let loop ()
           (let (piece (if (binary-port? in) (read-bytevector 16384 in) (read-string 16384 in)))
             (unless (eof-object? piece)
               (call-with-binary-input consume piece)
               (loop)))))))

;; Fills a range with bytes that are fit for secrets.
(def (random-bytes! (bytes : :u8vector) (start : :fixnum := 0)
                    (end : :fixnum := (u8vector-length bytes)))
  (with-libcrypto-error (%crypto-random! bytes start end))
  (void))

;; So many random bytes, which are fit for secrets.
(def (random-bytes (size : :fixnum)) => :u8vector
  (let (bytes (make-u8vector size))
    (random-bytes! bytes)
    bytes))
