;; Digests and ciphers by name, under the names of OpenSSL's own functions.
(require jird-openssl)
(import (only-in :jird/gerbil %crypto-digest-size %crypto-cipher-sizes) ./digest ./cipher)
(export EVP_get_digestbyname EVP_get_cipherbyname
        (rename: digest-name EVP_MD_name) (rename: digest-size EVP_MD_size)
        (rename: cipher-name EVP_CIPHER_name) (rename: cipher-block-size EVP_CIPHER_block_size)
        (rename: cipher-key-length EVP_CIPHER_key_length)
        (rename: cipher-iv-length EVP_CIPHER_iv_length))

;; The type of a digest, or #f.
(def (EVP_get_digestbyname (name : :string)) (and (%crypto-digest-size name) (string-upcase name)))

;; The type of a cipher, or #f.
(def (EVP_get_cipherbyname (name : :string)) (and (%crypto-cipher-sizes name) (string-upcase name)))
