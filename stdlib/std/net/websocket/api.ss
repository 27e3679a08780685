;; WebSockets (RFC 6455), and messages of any size on them.
(require jird-openssl)
(import :std/error :std/text/utf8 ./frames ./handshake ./interface ./socket)
(export (import: ./interface ./handshake) WebSocketError WebSocketError? WebSocket-send-all
        &WebSocket-send-all WebSocket-recv-all &WebSocket-recv-all)

(def (size-of data) (if (string? data) (string-utf8-length data) (u8vector-length data)))

;; Sends a large message as partial ones.
(definterface-extension-method WebSocket (send-all ws (msg :~ valid-message? : message))
  (let* ((data msg.data)
         (text? (string? data))
         (end (if text? (string-length data) (u8vector-length data)))
         ;; A character has up to four bytes.
         (step (max 1 (quotient (ws.max-frame-size) (if text? 4 1)))))
    (if (or (control-type? msg.type) (<= (size-of data) (ws.max-frame-size)))
      (ws.send msg)
      (do ((from 0 (+ from step))) ((>= from end))
        (let (to (min end (+ from step)))
          (ws.send (message ((if text? substring subu8vector) data from to) msg.type
                            (or (< to end) msg.partial?))))))))

;; Joins partial messages, of up to `most` bytes in all. Between them it answers a ping, and drops a
;; pong. A `close` is given in place of the message that it cuts short.
(definterface-extension-method WebSocket (recv-all ws (most : :fixnum))
  (let next ((parts []) (size 0) (begun? #f))
    (using (msg (ws.recv) : message)
      (cond ((not (control-type? msg.type))
             (let* ((total (+ size (size-of msg.data)))
                    (parts (if (> total size) (cons msg.data parts) parts)))
               (cond ((> total most)
                      (fail-connection! (interface-instance-object ws)
                                        (WebSocketError "WebSocket: the message is too large"
                                                        code: 1009)))
                     (msg.partial? (next parts total #t))
                     (else (message ((if (string? msg.data) string-concatenate u8vector-concatenate)
                                     (reverse parts))
                                    msg.type)))))
            ((or (not begun?) (eq? msg.type 'close)) msg)
            (else (when (eq? msg.type 'ping) (ws.send (message msg.data 'pong)))
                  (next parts size #t))))))
