;; Ed25519 keys and signatures. A key is a foreign object.
(require jird-openssl)
(import (only-in :jird/gerbil %crypto-new-key %crypto-read-key %crypto-key-bytes %crypto-sign
                 %crypto-verify)
        ./etc (only-in ./hasher deliver))
(export keygen/ed25519 EVP_PKEY_ED25519 bytes->private-key bytes->public-key private-key->bytes
        public-key->bytes digest-sign digest-verify)

(def EVP_PKEY_ED25519 1087)

;; A new pair of keys.
(def (keygen/ed25519) (with-libcrypto-error (%crypto-new-key "ED25519" #f)))

;; The private key that has these raw bytes. The type is `EVP_PKEY_ED25519`.
(def (bytes->private-key (type : :fixnum) (bytes : :u8vector) engine: (engine :~ not := #f))
  (with-libcrypto-error (%crypto-read-key type bytes #t)))

;; The public key that has these raw bytes. The type is `EVP_PKEY_ED25519`.
(def (bytes->public-key (type : :fixnum) (bytes : :u8vector) engine: (engine :~ not := #f))
  (with-libcrypto-error (%crypto-read-key type bytes #f)))

;; The raw bytes of its private key, which go in `out` if that is given.
(def (private-key->bytes (key : :foreign) (out #f)) => :u8vector
  (deliver (with-libcrypto-error (%crypto-key-bytes key #t)) out))

;; The raw bytes of its public key, which go in `out` if that is given.
(def (public-key->bytes (key : :foreign) (out #f)) => :u8vector
  (deliver (with-libcrypto-error (%crypto-key-bytes key #f)) out))

;; The signature of a message.
(def (digest-sign (key : :foreign) (message : :u8vector) engine: (engine :~ not := #f)
                  sig: (out #f))
  => :u8vector
  (deliver (with-libcrypto-error (%crypto-sign key message)) out))

;; Whether the signature is that of the message.
(def (digest-verify (key : :foreign) (signature : :u8vector) (message : :u8vector)
                    engine: (engine :~ not := #f))
  => :boolean
  (%crypto-verify key signature message))
