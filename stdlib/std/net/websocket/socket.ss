;; Messages over a connection that has been upgraded. Any threads may send, while one receives.
;; For the library's own use.
(require jird-openssl)
(import (only-in :jird/gerbil %utf8-boundary) :std/error :std/io ./frames ./interface)
(export websocket websocket? make-websocket default-max-frame-size fail-connection!)

(def default-max-frame-size (expt 2 20))

;; How long closing waits to send its frame.
(def closing-timeout 1)

;; `sending` and `receiving` are the types of partial messages under way, or #f. `sending` is
;; `close` once nothing more may be sent. `tail` starts a character that the next frame completes.
(defstruct websocket ((socket : StreamSocket) (in : BufferedReader) (out : BufferedWriter) server?
                      protocol (most : :fixnum) mutex closed? sending receiving tail)
  final: #t constructor: :init! print: (protocol))

(defmethod {:init! websocket}
  (lambda (self socket in out server? protocol most)
    (set! self.socket socket)
    (set! self.in in)
    (set! self.out out)
    (set! self.server? (and server? #t))
    (set! self.protocol protocol)
    (set! self.most most)
    (set! self.mutex (make-mutex 'websocket))
    (set! self.tail #u8())))

(def (check-open (ws : websocket))
  (when ws.closed? (raise-io-closed websocket "the WebSocket is closed")))

(def (close-payload code reason)
  (u8vector-append (u8vector (quotient code 256) (remainder code 256)) (string->utf8 reason)))

;; After half a frame nothing can follow, so a failed write counts as closing.
(def (send-frame! (ws : websocket) type final? payload)
  (let ((before ws.sending) (control? (control-type? type)))
    (when (eq? before 'close) (raise-io-closed send "the WebSocket is closing"))
    (check-argument (or control? (memq before [#f type])) "the type of the partial message" type)
    (set! ws.sending 'close)
    (write-frame ws.out (if (and before (not control?)) 'continuation type) final? payload
                 (not ws.server?))
    (set! ws.sending (cond ((eq? type 'close) type) (control? before) (final? #f) (else type)))))

(defmethod {send websocket}
  (lambda (self (msg : message))
    (check-open self)
    (let* ((payload (case msg.type
                      ((text) (string->utf8 msg.data))
                      ((close) (close-payload 1000 msg.data))
                      (else msg.data)))
           (control? (control-type? msg.type))
           (most (if control? largest-control-frame self.most)))
      (when (fx> (u8vector-length payload) most)
        (raise-io-error send "the message is too large for a frame" (u8vector-length payload) most))
      (check-argument (not (and control? msg.partial?)) "a whole control message" msg.type)
      (with-lock self.mutex (cut send-frame! self msg.type (not msg.partial?) payload))
      (void))))

;; Tells the peer why, unless that has been done, or another thread is in the middle of a frame.
(def (close! (ws : websocket) code)
  (unless ws.closed?
    (set! ws.closed? #t)
    (when (mutex-lock! ws.mutex 0)
      (ignore-errors (ws.socket.set-output-timeout! closing-timeout)
                     (send-frame! ws 'close #t (close-payload code "")))
      (mutex-unlock! ws.mutex))
    (ws.socket.close)))

(def (decode bytes start end)
  (or (ignore-errors (utf8->string bytes start end)) (violation "text that is not UTF-8" 1007)))

(def (decode-text! (ws : websocket) payload final?)
  (let* ((bytes (u8vector-append ws.tail payload))
         (size (u8vector-length bytes))
         (end (if final? size (%utf8-boundary bytes 0 size size))))
    (set! ws.tail (subu8vector bytes end size))
    (decode bytes 0 end)))

(def (close-reason (payload : :u8vector))
  (let* ((size (u8vector-length payload))
         (code (if (< size 2) 0 (+ (* 256 (u8vector-ref payload 0)) (u8vector-ref payload 1)))))
    (cond ((= size 0) "")
          ((or (<= 1000 code 1003) (<= 1007 code 1014) (<= 3000 code 4999)) (decode payload 2 size))
          (else (violation "a bad code for closing")))))

(def (receive (ws : websocket)) => message
  (let-values (((kind final? payload) (read-frame ws.in ws.server? ws.most)))
    (cond ((eq? kind 'close) (message (close-reason payload) kind))
          ((control-type? kind) (message payload kind))
          ((eq? (eq? kind 'continuation) (not ws.receiving))
           (violation "the frames of a message are out of order"))
          (else (let (type (or ws.receiving kind))
                  (set! ws.receiving (and (not final?) type))
                  (message (if (eq? type 'text) (decode-text! ws payload final?) payload) type
                           (not final?)))))))

;; Closes the connection, where that is ours to do, and raises.
(def (fail-connection! ws failure)
  (when (websocket? ws)
    (close! ws (if (WebSocketError? failure) (WebSocketError-code failure) 1011)))
  (raise failure))

;; A timeout between frames leaves the connection as it was. Any failure inside one ends it.
(defmethod {recv websocket}
  (lambda (self)
    (check-open self)
    (when (eof-object? (self.in.peek-u8))
      (raise-premature-end-of-input recv "the peer has closed the connection"))
    (try (receive self) (catch (failure) (fail-connection! self failure)))))

(defmethod {close websocket} (lambda (self) (close! self 1000)))
(defmethod {protocol websocket} websocket-protocol)
(defmethod {max-frame-size websocket} websocket-most)
(defmethod {domain websocket} (lambda (self) (self.socket.domain)))
(defmethod {address websocket} (lambda (self) (self.socket.address)))
(defmethod {peer-address websocket} (lambda (self) (self.socket.peer-address)))
(defmethod {getsockopt websocket} (lambda (self level name) (self.socket.getsockopt level name)))
(defmethod {setsockopt websocket}
  (lambda (self level name value) (self.socket.setsockopt level name value)))
(defmethod {set-input-timeout! websocket}
  (lambda (self time) (self.socket.set-input-timeout! time)))
(defmethod {set-output-timeout! websocket}
  (lambda (self time) (self.socket.set-output-timeout! time)))
