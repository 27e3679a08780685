;; Symmetric ciphers. Each NAME below stands for cipher::NAME, make-NAME-cipher and NAME-cipher?.
(require jird-openssl)
(import (only-in :jird/gerbil %crypto-cipher-sizes %crypto-cipher %crypto-cipher-copy
                 %crypto-cipher-update %crypto-cipher-final)
        ./etc)
(export cipher make-cipher cipher? cipher-type cipher-ctx cipher-context cipher-name
        cipher-block-size cipher-key-length cipher-iv-length cipher-copy
        encrypt encrypt-u8vector encrypt-u8vector! encrypt-init! decrypt decrypt-u8vector
        decrypt-u8vector! decrypt-init!
        (rename: update! encrypt-update!) (rename: final! encrypt-final!)
        (rename: update! decrypt-update!) (rename: final! decrypt-final!))

;; The type is OpenSSL's name. `ctx` is #f except while it encrypts or decrypts.
(defstruct cipher (type ctx) final: #t constructor: :init!)

(defmethod {:init! cipher}
  (lambda (self (type : :string)) (struct-instance-init! self type #f)))

;; OpenSSL's name of a cipher or of its type.
(def (cipher-name (subject :~ (? (or cipher? string?))))
  (if (cipher? subject) (cipher-type subject) subject))

(def (sizes subject) (with-libcrypto-error (%crypto-cipher-sizes (cipher-name subject)) subject))

;; The bytes in a block of a cipher or of its type.
(def (cipher-block-size subject) (car (sizes subject)))
;; The bytes in a key of a cipher or of its type.
(def (cipher-key-length subject) (cadr (sizes subject)))
;; The bytes in an initialization vector of a cipher or of its type.
(def (cipher-iv-length subject) (caddr (sizes subject)))

;; OpenSSL's state. It is an error unless the cipher is at work.
(def (cipher-context (self : cipher))
  (or self.ctx (error "the cipher has not been initialized, or has been finalized" self.type)))

;; A cipher that goes on by itself from the same state.
(def (cipher-copy (self : cipher)) => cipher
  (let (copy (make-cipher self.type))
    (when self.ctx (set! (cipher-ctx copy) (with-libcrypto-error (%crypto-cipher-copy self.ctx))))
    copy))

(def (start! (self : cipher) (key : :u8vector) (iv :? :u8vector) encrypt?)
  (set! self.ctx
    (with-libcrypto-error (%crypto-cipher self.type key (or iv #u8()) encrypt?) self.type)))

(def (next-output self in start end)
  (with-libcrypto-error (%crypto-cipher-update (cipher-context self) in start end)))

(def (last-output (self : cipher))
  (let (context (cipher-context self))
    (set! self.ctx #f)
    (with-libcrypto-error (%crypto-cipher-final context))))

(def (store! bytes out start) => :fixnum
  (subu8vector-move! bytes 0 (u8vector-length bytes) out start)
  (u8vector-length bytes))

;; Passes on a range of the input, and gives the number of bytes that it stored.
(def (update! (self : cipher) (out : :u8vector) out-start (in : :u8vector) start end) => :fixnum
  (store! (next-output self in start end) out out-start))

;; Ends the work, and gives the number of bytes that it stored.
(def (final! (self : cipher) (out : :u8vector) (out-start : :fixnum := 0)) => :fixnum
  (store! (last-output self) out out-start))

(def (run self key iv in start end encrypt?) => :u8vector
  (def pieces [])
  (start! self key iv encrypt?)
  (call-with-binary-input (lambda (bytes start end)
                            (set! pieces (cons (next-output self bytes start end) pieces)))
                          in start end)
  (u8vector-concatenate (reverse! (cons (last-output self) pieces))))

(defrule (define-direction encrypt? init! whole whole-bytes whole-bytes!)
  (begin
    ;; Starts on a new message, with a key and an initialization vector.
    (def (init! self key iv) (start! self key iv encrypt?))
    ;; Does a whole message: a u8vector, a string or a port.
    (def (whole self key iv in) => :u8vector (run self key iv in #f #f encrypt?))
    ;; Does a range of a u8vector as a whole message.
    (def (whole-bytes self key iv (in : :u8vector) (start #f) (end #f)) => :u8vector
      (run self key iv in start end encrypt?))
    ;; Does a range as a whole message, and gives the number of bytes that it stored.
    (def (whole-bytes! self key iv (in : :u8vector) start end (out : :u8vector)) => :fixnum
      (store! (run self key iv in start end encrypt?) out 0))))

(define-direction #t encrypt-init! encrypt encrypt-u8vector encrypt-u8vector!)
(define-direction #f decrypt-init! decrypt decrypt-u8vector decrypt-u8vector!)

(def (type-named name) (string-upcase (symbol->string name)))
(def (is-cipher-of? value type) (and (cipher? value) (equal? (cipher-type value) type)))

(defrule (define-ciphers name ...)
  (begin (with-id ((type name "cipher::" name) (make name "make-" name "-cipher")
                   (is? name name "-cipher?"))
           (export type make is?)
           ;; The type of this cipher.
           (def type (type-named 'name))
           ;; A new cipher of this type.
           (def (make) (make-cipher type))
           ;; Whether it is a cipher of this type.
           (def (is? value) (is-cipher-of? value type)))
         ...))

(define-ciphers
  aes-128-ecb aes-128-cbc aes-128-cfb aes-128-ofb aes-128-ctr aes-128-ccm aes-128-gcm aes-128-xts
  aes-192-ecb aes-192-cbc aes-192-cfb aes-192-ofb aes-192-ctr aes-192-ccm aes-192-gcm
  aes-256-ecb aes-256-cbc aes-256-cfb aes-256-ofb aes-256-ctr aes-256-ccm aes-256-gcm aes-256-xts
  camellia-128-ecb camellia-128-cbc camellia-128-cfb camellia-128-ofb
  camellia-192-ecb camellia-192-cbc camellia-192-cfb camellia-192-ofb
  camellia-256-ecb camellia-256-cbc camellia-256-cfb camellia-256-ofb
  cast5-ecb cast5-cbc cast5-cfb cast5-ofb bf-ecb bf-cbc bf-cfb bf-ofb rc4)
