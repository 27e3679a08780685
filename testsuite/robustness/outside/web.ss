;;; Rows for HTTP, WebSockets and JSON-RPC. Every URL is that of the test's own server.
(import :std/io :std/net/address :std/io/buffers/input :std/io/buffers/output
        (group-in :std/net httpd json-rpc request websocket)
        (prefix-in (only-in :std/net/httpd/plain start-http-server!) plain-)
        (only-in :std/net/httpd/request connection read-request)
        (only-in :std/net/httpd/response open-response)
        (only-in :std/net/websocket/socket make-websocket) ../guarded-calls ./fixtures)
(export rows)

(def handlers
  (hash ("/" (lambda (req res) (http-response-write res 200 '((Set-Cookie . "a=1")) "[1]")))
        ("/moved" (lambda (req res) (http-response-write res 307 '((Location . "/")) #f)))
        ("/rpc" (json-rpc-handler (lambda (method params) params)))
        ("/ws" (websocket-request-handler void car))))

(def server (delay (start-http-server! any-port mux: (make-static-http-mux handlers))))
(def (url path) (as-string "http://127.0.0.1:" (cdar (http-server-addresses (force server))) path))

(def (answer)
  (let (req (http-get (url "/")))
    (afterwards (cut request-close req))
    req))

(def (new-server)
  (let (thread (start-http-server! any-port))
    (afterwards (cut stop-http-server! thread))
    thread))

(def (collector) (open-output-buffer #u8() #f 256))

(def (link)
  (connection (stream)
              (open-memory-input (string->utf8 "POST /a HTTP/1.1\r\nContent-Length: 1\r\n\r\nb"))
              (collector) #f))

(def (asked) (read-request (link)))
(def (response) (let (link (link)) (open-response link (read-request link))))

(def (begun)
  (let (res (response))
    (http-response-begin res 200 [])
    res))

;; Its input is the text "ab", in two frames.
(def (websocket)
  (make-websocket (stream) (open-buffered-reader #u8(1 1 97 128 1 98)) (BufferedWriter (collector))
                  #f #f 8))

(def headers '(("A" . "b")))

(def rows
  (rows-of ((asked) (response) (begun) (websocket) (closed-stream))
    (http-any ,'PUT (or (url "/") (url "/moved") (url "/none")) redirect: ,#t headers: ,headers
              cookies: ,headers params: ,headers data: ,"a" auth: ,[basic: "a" "b"]
              ssl-context: ,#f timeout: ,30 response-timeout: ,30)
    (http-get (url "/") headers: ,headers params: ,headers)
    (http-head (url "/") data: ,#f)
    (http-post (url "/") params: ,headers)
    (http-put (url "/") data: ,(bytes))
    (http-delete (url "/"))
    (http-options (url "/"))
    (http-get-content (or (url "/") (url "/none") #f))
    (request-content (answer))
    (request-text (answer))
    (request-json (answer))
    (request-cookies (answer))
    (request-response-bytes (answer))
    (request-close (answer))
    (json-rpc (url "/rpc") ,"a" ,[1] headers: ,headers result-decoder: ,identity
              param-encoder: ,identity log: ,void http-method: ,'GET timeout: ,30)
    (json-rpc (url "/rpc") ,"a" ,[1])
    (websocket-connect (or (url "/ws") (url "/")) protocol: ,"a" headers: ,headers timeout: ,30
                       max-frame-size: ,100)
    (WebSocket-send (websocket) (or (message "a" 'text) (message (bytes) 'binary)
                                    (message "a" 'ping) (message "a" 'close #t)))
    (WebSocket-send-all (websocket) (or (message (bytes) 'binary) (message "aλ😀aλ😀" 'text)))
    (WebSocket-recv (websocket))
    (WebSocket-recv-all (websocket) ,100)
    (WebSocket-close (websocket))

    (start-http-server! (or any-port (UnixAddress (new-name)) [ssl: any-port] [ssl:])
                        mux: ,(make-default-http-mux) backlog: ,1 request-logger: ,void)
    (plain-start-http-server! (or any-port [ssl: any-port]) backlog: ,1)
    (stop-http-server! (new-server))
    (http-register-handler (new-server) ,"a" ,void ,#f)
    (http-server-addresses (new-server))
    (make-request-logger ,(new-name) rotate: ,100)
    (http-request-body (asked))
    (http-response-write (response) ,200 ,headers ,"a")
    (http-response-write-condition (response) ,Not-Found)
    (http-response-begin (response) ,200 ,headers)
    (http-response-chunk (begun) ,"abc" ,0 ,2)
    (http-response-force-output (begun))
    (http-response-end (begun))
    (http-response-timeout-set! (response) ,1)
    (http-response-upgrade! (response) ,headers)
    (http-response-file (response) ,headers ,(a-file))
    (http-response-file (response) ,headers ,(a-file) root: (or "." (a-file) (new-name)))))
