(import ./websocket/api)
(export (import: ./websocket/api))
