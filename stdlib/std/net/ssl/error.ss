;; The errors of TLS.
(import :std/error)
(export (struct-out SSLError SSLHandshakeError) ssl-error?)

(deferror-class (SSLError IOError) () ssl-error?)
(deferror-class (SSLHandshakeError SSLError) ())
