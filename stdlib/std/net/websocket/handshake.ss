;; How an HTTP connection becomes a WebSocket, on either side.
;; For the library's own use.
(require jird-openssl)
(import :std/error :std/text/base64 (only-in :std/crypto/digest sha1)
        (only-in :std/crypto/etc random-bytes) ../request ../httpd/plain ../http/fields ./interface
        ./socket)
(export websocket-connect websocket-request-handler)

(def version "13")

(def (accept-value key)
  (u8vector->base64-string
   (sha1 (string->utf8 (string-append key "258EAFA5-E914-47DA-95CA-C5AB0DC85B11")))))

(def (upgrades? headers)
  (and (header-has? headers "Upgrade" "websocket") (header-has? headers "Connection" "upgrade")))

(def (protocol-headers protocol) (if protocol [["Sec-WebSocket-Protocol" :: protocol]] []))

(def (http-url (url : :string))
  (if (or (string-prefix-ci? "ws://" url) (string-prefix-ci? "wss://" url))
    (string-append "http" (substring url 2 (string-length url)))
    url))

;; Connects to a URL, and gives a WebSocket. `protocol:` names those on offer, with commas between.
;; `timeout:` covers the handshake.
(def (websocket-connect (url : :string) protocol: (protocols :? :string := #f)
                        redirect: (redirect? #f) headers: (headers :? :list := #f)
                        cookies: (cookies #f) params: (params #f) auth: (auth #f)
                        ssl-context: (context #f) timeout: (timeout #f)
                        max-frame-size: (most : :fixnum := default-max-frame-size))
  => WebSocket
  (let* ((key (u8vector->base64-string (random-bytes 16)))
         (sent (append [["Sec-WebSocket-Key" :: key] ["Sec-WebSocket-Version" :: version]
                        '("Upgrade" . "websocket") '("Connection" . "Upgrade")]
                       (protocol-headers protocols) (or headers [])))
         (req (http-get (http-url url) redirect: redirect? headers: sent cookies: cookies
                        params: params auth: auth ssl-context: context timeout: timeout
                        response-timeout: timeout))
         (answer (request-headers req))
         (protocol (header-value answer "Sec-WebSocket-Protocol")))
    (def (demand holds? problem . irritants)
      (unless holds?
        (request-close req)
        (apply refuse 400 (string-append "WebSocket: the server " problem) irritants)))
    (demand (eq? (request-status req) 101) "has refused" (request-status req)
            (request-status-text req))
    (demand (and (upgrades? answer)
                 (equal? (header-values answer "Sec-WebSocket-Accept") [(accept-value key)]))
            "has answered the handshake wrongly")
    (demand (and (null? (header-items answer "Sec-WebSocket-Extensions"))
                 (or (not protocol)
                     (member protocol (header-items (protocol-headers protocols)
                                                    "Sec-WebSocket-Protocol"))))
            "has chosen what was not offered" protocol)
    (using (ws (make-websocket (request-socket req) (request-socket-reader req)
                               (request-socket-writer req) #f protocol most)
               : WebSocket)
      (ws.set-input-timeout! #f)
      (ws.set-output-timeout! #f)
      ws)))

(def (valid-key? key)
  (and key (eq? (ignore-errors (u8vector-length (base64-string->u8vector key))) 16)))

;; A handler for httpd. `continue` takes the WebSocket, which is closed when it returns.
;; `select-protocol` picks one of those that the client offers, or refuses it with #f.
(def (websocket-request-handler (continue : :procedure) (select-protocol : :procedure)
                                max-frame-size: (most : :fixnum := default-max-frame-size))
  => :procedure
  (lambda ((req : http-request) res)
    (def key (header-value req.headers "Sec-WebSocket-Key"))
    (def (accept protocol)
      (let*-values (((socket in out)
                     (http-response-upgrade!
                      res (cons* '("Upgrade" . "websocket")
                                 ["Sec-WebSocket-Accept" :: (accept-value key)]
                                 (protocol-headers protocol))))
                    ((ws) (make-websocket socket in out #t protocol most)))
        (try (continue (WebSocket ws)) (catch (failure) (fail-connection! ws failure)))
        (WebSocket-close ws)))
    (let (offered (header-items req.headers "Sec-WebSocket-Protocol"))
      (cond ((not (and (eq? req.method 'GET) (equal? req.proto "HTTP/1.1") (upgrades? req.headers)
                       (valid-key? key)))
             (http-response-write-condition res Bad-Request))
            ((not (equal? (header-value req.headers "Sec-WebSocket-Version") version))
             (http-response-write res 426 [["Sec-WebSocket-Version" :: version]] #f))
            ((null? offered) (accept #f))
            ((select-protocol offered) => accept)
            (else (http-response-write-condition res Bad-Request))))))
