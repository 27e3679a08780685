;; An HTTP/1.1 server, with or without TLS.
(import ./httpd/api)
(export (import: ./httpd/api))
