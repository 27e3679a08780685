;; An HTTP/1.1 server, with or without TLS.
(import :std/net/ssl (except-in ./plain start-http-server!) (only-in ./server define-starter))
(export start-http-server! (import: ./plain))

(def* make-securer
  ((certificate key) (make-securer (make-server-ssl-context certificate key)))
  (((context :~ SSL_CTX?))
   (lambda (socket timeout) (ssl-server-upgrade socket context timeout: timeout))))

;; An address is that of `stream-listen`, [ssl: address context], or [ssl: address chain key].
(define-starter start-http-server! make-securer)
