(import :std/test :std/error :std/io :std/net/httpd/plain :std/net/request :std/net/websocket
        ./support/peers)
(export websocket-test test-setup! test-cleanup!)

(def (echo (ws : WebSocket))
  (using (msg (ws.recv-all 200000) : message)
    (unless (eq? msg.type 'close)
      (ws.send-all msg)
      (echo ws))))

(def (choose offered) (and (member "chat" offered) "chat"))
(def server #f)

(def (test-setup!)
  (set! server
        (start-serving [["/echo" :: (websocket-request-handler echo choose max-frame-size: 70000)]]
                              (current-error-port))))

(def (test-cleanup!) (stop-http-server! server))

(def (connect . options) => WebSocket
  (apply websocket-connect (server-url server "/echo" "ws") max-frame-size: 70000 options))

(def (parts (msg : message)) [msg.data msg.type msg.partial?])

(def (handshake version)
  (lines "GET /echo HTTP/1.1" "Upgrade: WebSocket" "Connection: keep-alive, Upgrade"
         "Sec-WebSocket-Key: AAECAwQFBgcICQoLDA0ODw==" (as-string "Sec-WebSocket-Version: " version)
         ""))

;; The bytes that the server sends for frames that come right behind the handshake.
(def (answer . frames)
  (let* ((text (converse server (apply u8vector-append (string->utf8 (handshake 13)) frames)))
         (start (+ (string-contains text "\r\n\r\n") 4)))
    (map char->integer (string->list text start))))

;; Its mask changes nothing.
(def (frame head . bytes) (apply u8vector head (+ 128 (length bytes)) 0 0 0 0 bytes))
(def (closing code) [#x88 2 (quotient code 256) (remainder code 256)])

(def websocket-test
  (test-suite "WebSockets"
    (test-case "messages of each kind and size"
      (using (ws (connect protocol: "other, chat") : WebSocket)
        (check (ws.protocol) => "chat")
        (for-each (lambda (msg)
                    (ws.send-all msg)
                    (check (equal? (parts (ws.recv-all 200000)) (parts msg)) => #t))
                  [(message "" 'text) (message #u8(1) 'ping) (message (make-string 40000 #\λ) 'text)
                   :: (map (lambda (size) (message (random-u8vector size) 'binary))
                           '(125 126 65536))])
        (ws.send (message "bye" 'close))
        (check-exception (ws.send (message "more" 'text)) io-closed-error?)
        (check (parts (ws.recv)) => '("" close #f))
        (ws.close)
        (check-exception (ws.recv) io-closed-error?)))
    (test-case "what cannot be sent, and a timeout, leave it usable"
      (using (ws (connect) : WebSocket)
        (check-exception (ws.send (message (make-u8vector 70001) 'binary)) io-error?)
        (check-exception (ws.send (message (make-u8vector 126) 'ping)) io-error?)
        (check-exception (ws.send (message #u8() 'text)) contract-violation-error?)
        (ws.send (message "a" 'text #t))
        (check-exception (ws.send (message #u8() 'binary)) contract-violation-error?)
        (ws.set-input-timeout! .01)
        (check-exception (ws.recv) timeout-error?)
        (ws.set-input-timeout! 30)
        (ws.send (message "b" 'text))
        (check-exception (ws.recv-all 1) WebSocketError?)))
    (test-case "handshakes"
      (check (converse server (handshake 13))
             ? (mentions "Accept: Bz3qJYTGdOe8gUSpLosEdiLKDrk=\r\n"))
      (check (converse server (handshake 8)) ? (mentions " 426 "))
      (check (request-status (http-get (server-url server "/echo"))) => 400)
      (check-exception (connect protocol: "other") HTTPError?)
      (check-exception (with-canned-server (lines "HTTP/1.1 101 Go" "Upgrade: websocket"
                                                  "Connection: upgrade" "Sec-WebSocket-Accept: x"
                                                  "")
                                           websocket-connect)
                       HTTPError?))
    (test-case "a mask, and a ping inside a character"
      (check (answer #u8(#x82 #x82 1 2 3 4 11 22) (frame #x88)) => [#x82 2 10 20 :: (closing 1000)])
      (check (answer (frame 1 #xce) (frame #x89 7) (frame #x80 #xbb) (frame #x88))
             => [#x8a 1 7 #x81 2 #xce #xbb :: (closing 1000)]))
    (test-case "frames that break the protocol"
      (for-each (lambda (bytes) (check [bytes (answer bytes)] => [bytes (closing 1002)]))
                [#u8(#x82 0) (frame #xc2) (frame #x83) (frame #x80) (frame 9) (frame #x88 3)
                 (frame #x88 3 237) (u8vector-append (frame 1) (frame 1))])
      (check (answer (frame #x81 #xce)) => (closing 1007))
      (check (answer #u8(#x82 255 255 255 255 255 255 255 255 255)) => (closing 1009)))))
