;; Cryptographic hashes. Each NAME below comes with digest::NAME, make-NAME-digest and NAME-digest?.
(require jird-openssl)
(import (only-in :jird/gerbil %crypto-digest-size %crypto-hasher-copy) ./etc ./hasher)
(export make-digest digest? digest-update! digest-update* digest-final! digest-size digest-name
        digest-copy)

;; A hash that is computed piece by piece.
(defstruct digest (type hasher) final: #t constructor: :init!)

(defmethod {:init! digest}
  (lambda (self (type : :string) (hasher (start-hasher type #f)))
    (struct-instance-init! self type hasher)))

;; OpenSSL's name of a digest or of its type.
(def (digest-name (subject :~ (? (or digest? string?))))
  (if (digest? subject) (digest-type subject) subject))

;; The bytes in the hash of a digest or of its type.
(def (digest-size subject) => :fixnum
  (: (with-libcrypto-error (%crypto-digest-size (digest-name subject)) subject) :fixnum))

;; A digest that goes on by itself from what has been added so far.
(def (digest-copy (self : digest)) => digest
  (make-digest self.type (with-libcrypto-error (%crypto-hasher-copy self.hasher))))

;; Adds a range of the bytes.
(def (digest-update! (self : digest) (bytes : :u8vector) (start #f) (end #f)) => :fixnum
  (hash-range! self.hasher bytes start end))

;; Adds a u8vector, a string or all of a port.
(def (digest-update* (self : digest) in (start #f) (end #f))
  (hash-input! self.hasher in start end))

;; The hash of all that was added.
(def (digest-final! (self : digest) (out :? :u8vector := #f)) => :u8vector
  (finish-hasher! self.hasher out))

(def (is-digest-of? value type) (and (digest? value) (equal? (digest-type value) type)))

(defrule (define-digests (name text) ...)
  (begin (with-id ((type name "digest::" name) (make name "make-" name "-digest")
                   (is? name name "-digest?"))
           (export name type make is?)
           ;; The type of this digest.
           (def type text)
           ;; A new digest of this type.
           (def (make) (make-digest text))
           ;; Whether it is a digest of this type.
           (def (is? value) (is-digest-of? value text))
           ;; The hash of a u8vector, a string or all of a port.
           (def (name in (start #f) (end #f)) => :u8vector (hash-all text #f in start end)))
         ...))

(define-digests
  (md5 "MD5") (sha1 "SHA1") (sha224 "SHA224") (sha256 "SHA256") (sha384 "SHA384") (sha512 "SHA512")
  (sha3_224 "SHA3-224") (sha3_256 "SHA3-256") (sha3_384 "SHA3-384") (sha3_512 "SHA3-512")
  (shake128 "SHAKE128") (shake256 "SHAKE256") (blake2s256 "BLAKE2s256") (blake2b512 "BLAKE2b512")
  (ripemd160 "RIPEMD160") (whirlpool "whirlpool") (keccak256 "KECCAK-256"))
