;; The messages of WebSockets, and their interface.
(import :std/io/interface)
(export (struct-out message) (interface-out WebSocket) valid-message?)

;; `type` is `text` or `close`, whose data is a string, or `binary`, `ping` or `pong`. A partial
;; message is continued by the next of its type.
(defstruct message (data type partial?) final: #t constructor: :init!)

(defmethod {:init! message}
  (lambda (self data type (partial? #f))
    (set! self.data data)
    (set! self.type type)
    (set! self.partial? partial?)))

;; Whether its type is known, and its data is what that type carries.
(def (valid-message? (msg : message)) => :boolean
  (case msg.type
    ((text close) (string? msg.data))
    ((binary ping pong) (u8vector? msg.data))
    (else #f)))

;; A message is one frame, of at most `max-frame-size` bytes.
(interface (WebSocket Socket)
  (send (msg :~ valid-message?)) => :void
  (recv) => message
  (protocol) => :t
  (max-frame-size) => :fixnum)
