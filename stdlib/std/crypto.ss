;; Cryptography, by OpenSSL.
(require jird-openssl)
(import (only-in ./crypto/etc random-bytes random-bytes! libcrypto-error?))
(import ./crypto/digest ./crypto/cipher ./crypto/hmac ./crypto/kdf ./crypto/pkey ./crypto/bn
        ./crypto/dh)
(export random-bytes random-bytes! libcrypto-error?
        (import: ./crypto/digest ./crypto/cipher ./crypto/hmac ./crypto/kdf ./crypto/pkey
                 ./crypto/bn ./crypto/dh))
