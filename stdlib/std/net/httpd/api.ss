;; An HTTP/1.1 server, with or without TLS.
(import (except-in ./plain start-http-server!) (only-in ./server define-starter))
(export start-http-server! (import: ./plain))

(cond-expand
  (jird-openssl
   (import :std/net/ssl)
   (def* make-securer
     ((certificate key) (make-securer (make-server-ssl-context certificate key)))
     (((context :~ SSL_CTX?))
      (lambda (socket timeout) (ssl-server-upgrade socket context timeout: timeout)))))
  (else
   (def (make-securer . _)
     (error "HTTPS needs OpenSSL, and this program was built without it"))))

;; An address is that of `stream-listen`, [ssl: address context], or [ssl: address chain key].
(define-starter start-http-server! make-securer)
