;; Keys from passwords.
(require jird-openssl)
(import (only-in :jird/gerbil %crypto-scrypt) ./etc)
(export scrypt)

;; A key of `size` bytes. `n` is the cost, `r` the block size and `p` the parallelism.
(def (scrypt password salt (size : :fixnum) (n : :fixnum := 1024) (r : :fixnum := 8)
             (p : :fixnum := 16))
  (with-libcrypto-error (%crypto-scrypt (as-bytes password) (as-bytes salt) size n r p) size n r p))
