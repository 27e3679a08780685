;; The interfaces of TLS.
(import :std/io/interface)
(export (interface-out TLS SSLSocket))

;; Gives a foreign X509, or #f if the peer has shown none.
(interface TLS
  (peer-certificate))

(interface (SSLSocket StreamSocket TLS))
