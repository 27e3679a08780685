;; Keyed hashes. A type is that of a digest, such as digest::sha256.
(require jird-openssl)
(import ./etc ./hasher)
(export hmac hmac? make-hmac hmac-init! hmac-update! hmac-final! hmac-digest
        hmac-md5 hmac-sha1 hmac-sha256 hmac-sha384 hmac-sha512)

;; A keyed hash that is computed piece by piece.
(defstruct hmac (type hasher) final: #t constructor: :init!)

(defmethod {:init! hmac}
  (lambda (self (type : :string)) (struct-instance-init! self type #f)))

;; Starts a message, with a key.
(def (hmac-init! (self : hmac) key)
  (set! self.hasher (start-hasher self.type (as-bytes key))))

(def (started (self : hmac))
  (or self.hasher (error "the HMAC has no key yet; `hmac-init!` gives it one")))

;; Adds a range of a u8vector or a string, or all of a port.
(def (hmac-update! (self : hmac) bytes (start #f) (end #f))
  (hash-input! (started self) bytes start end))

;; The hash of all that was added.
(def (hmac-final! (self : hmac) (out :? :u8vector := #f)) => :u8vector
  (finish-hasher! (started self) out))

;; The keyed hash of a whole message.
(def (hmac-digest (type : :string) key bytes (start #f) (end #f)) => :u8vector
  (hash-all type (as-bytes key) bytes start end))

(defrule (define-hmacs (name type) ...)
  (begin (def (name key bytes (start #f) (end #f)) => :u8vector
           (hmac-digest type key bytes start end))
         ...))

;; The keyed hash of a whole message.
(define-hmacs (hmac-md5 "MD5") (hmac-sha1 "SHA1") (hmac-sha256 "SHA256") (hmac-sha384 "SHA384")
  (hmac-sha512 "SHA512"))
