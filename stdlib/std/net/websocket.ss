;; WebSockets (RFC 6455): clients and servers.
(require jird-openssl)
(import ./websocket/api)
(export (import: ./websocket/api))
