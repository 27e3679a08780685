;; Uses each C library that comes from a sysroot.
(import :std/crypto/digest :std/db/dbi :std/db/sqlite :std/net/ssl :std/text/hex :std/text/zlib)
(export main)

(def (main)
  (displayln (hex-encode (md5 (string->utf8 "abc"))))
  (displayln (SSL_CTX? (make-insecure-client-ssl-context)))
  (displayln (utf8->string (uncompress (compress (string->utf8 "squeezed")))))
  (displayln (sql-eval-query (sql-connect sqlite-open ":memory:") "SELECT 6 * 7")))
