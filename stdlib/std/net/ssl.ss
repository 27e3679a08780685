;; TLS clients and servers.
(require jird-openssl)
(import ./ssl/api)
(export (import: ./ssl/api))
