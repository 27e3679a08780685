;; Diffie-Hellman key exchange in the groups of RFC 5114.
(require jird-openssl)
(import (only-in :jird/gerbil %crypto-new-key %crypto-key-bytes %crypto-agree) ./etc ./bn)
(export DH-get-1024-160 DH-get-2048-224 DH-get-2048-256 DH-generate-key DH-pub-key DH-compute-key)

(defstruct DH (group key) final: #t)

;; A new exchange in the group of 1024 bits, whose subgroup has 160.
(def (DH-get-1024-160) (DH "dh_1024_160" #f))
;; A new exchange in the group of 2048 bits, whose subgroup has 224.
(def (DH-get-2048-224) (DH "dh_2048_224" #f))
;; A new exchange in the group of 2048 bits, whose subgroup has 256.
(def (DH-get-2048-256) (DH "dh_2048_256" #f))

;; Gives it a new pair of keys, unless it has one.
(def (DH-generate-key (dh : DH))
  (unless dh.key (set! dh.key (with-libcrypto-error (%crypto-new-key "DH" dh.group)))))

;; Its public key, or #f before `DH-generate-key`.
(def (DH-pub-key (dh : DH))
  (and dh.key (bytes->BN (with-libcrypto-error (%crypto-key-bytes dh.key #f)))))

;; The shared secret, from the other side's public key.
(def (DH-compute-key (dh : DH) (public : :integer))
  (unless dh.key (error "there is no key yet; `DH-generate-key` makes one"))
  (with-libcrypto-error (%crypto-agree dh.key (BN->bytes public))))
