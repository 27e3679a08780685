;; What digests and HMACs share. The type of either is OpenSSL's name for the digest.
;; For the library's own use.
(require jird-openssl)
(import (only-in :jird/gerbil %crypto-hasher %crypto-hash! %crypto-hash-result) ./etc)
(export start-hasher hash-range! hash-input! finish-hasher! hash-all deliver)

(def (start-hasher type key) (with-libcrypto-error (%crypto-hasher type key) type))

(def (hash-range! hasher bytes start end) => :fixnum
  (with-libcrypto-error (%crypto-hash! hasher bytes (or start 0) (or end (u8vector-length bytes))))
  1)

(def (hash-input! hasher in start end)
  (call-with-binary-input (cut hash-range! hasher <> <> <>) in start end))

;; The result, which goes in `out` if that is given.
(def (deliver (result : :u8vector) (out :? :u8vector)) => :u8vector
  (cond (out (subu8vector-move! result 0 (u8vector-length result) out 0) out)
        (else result)))

(def (finish-hasher! hasher out) => :u8vector
  (deliver (with-libcrypto-error (%crypto-hash-result hasher)) out))

(def (hash-all type key in start end) => :u8vector
  (let (hasher (start-hasher type key))
    (hash-input! hasher in start end)
    (finish-hasher! hasher #f)))
