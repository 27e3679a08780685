(require jird-openssl)
(import ./websocket/api)
(export (import: ./websocket/api))
