(import :std/test :std/error :std/io :std/os/error :std/net/httpd/plain ./support/peers)
(export httpd-test test-setup! test-cleanup!)

(def folder (make-temporary-file-name "jird"))
(def (file name) (path-expand name folder))
(def errors (open-output-string))
(def server #f)

(def ((replying body (status 200) (headers [])) req res)
  (http-response-write res status headers body))

(def (describe (req : http-request) res)
  (http-response-write res 200 []
                       (object->string [req.method req.url req.path req.params req.proto
                                        (car req.client) req.headers])))

(def (stream req res)
  (http-response-begin res 200 [])
  (http-response-chunk res "λx" 0 1)
  (http-response-chunk res "")
  (http-response-force-output res)
  (http-response-chunk res #u8(96 97 98) 1)
  (http-response-end res))

(def handlers
  [["/hello" :: (replying "hello")] ["/describe" :: describe] ["/stream" :: stream]
   ["/echo" :: (lambda (req res) (http-response-write res 200 [] (http-request-body req)))]
   ["/empty" :: (replying "dropped" 204)]
   ["/framed" :: (replying "four" 200 '(("content-length" . "1") (x-count . 3)))]
   ["/split" :: (replying "" 200 '(("X" . "a\r\nSet-Cookie: b")))]
   ["/fail" :: (lambda (req res) (error "out of order"))]
   ["/silent" :: void]
   ["/twice" :: (lambda (req res) ((replying "1") req res) ((replying "2") req res))]
   ["/cut" :: (lambda (req res) (http-response-begin res 200 []) (http-response-chunk res "a"))]
   ["/gone" :: (condition-handler (lambda (req res) (raise Gone)))]
   ["/hasty" :: (lambda (req res) (http-request-timeout-set! req .02) (http-request-body req))]
   ["/one" :: (lambda (req res) (http-response-file res [] (file "secret")))]
   ["/here" :: (lambda (req res) (http-response-file res [] (file "secret") root: ""))]
   ["" :: (lambda (req res)
            (http-response-file res [] (http-request-path req) root: (file "www")))]])

(def (test-setup!)
  (create-directory* (file "www"))
  (write-file-string (file "www/a b.txt") (make-string 100000 #\a))
  (write-file-string (file "secret") "hidden")
  (create-symbolic-link (file "secret") (file "www/link"))
  (set! server (start-serving handlers errors)))

(def (test-cleanup!)
  (stop-http-server! server)
  (clear-temporary-file! folder))

(def (undated text)
  (string-join (remove (cut string-prefix? "Date: " <>)
                       (string-split (string-append text "\n") #\newline))
               #\newline))

(def (ask . texts) (undated (converse server (string-concatenate texts))))
(def (get path . headers)
  (apply lines (string-append "GET " path " HTTP/1.1") (append headers '(""))))
(def (post path . rest) (apply lines (string-append "POST " path " HTTP/1.1") rest))
(def (status . texts) (string->number (substring (apply ask texts) 9 12)))
(def (ok body)
  (as-string (lines "HTTP/1.1 200 OK" (as-string "Content-Length: " (string-length body)) "")
                          body))
(def chunked "Transfer-Encoding: chunked")

(def httpd-test
  (test-suite "HTTP server"
    (test-case "the parts of a request"
      (check (ask (get "/describe/x?a=%20?" "x-MY-header: \t one two " "Empty:"))
             => (ok (object->string '(GET "/describe/x?a=%20?" "/describe/x" "a=%20?" "HTTP/1.1"
                                          #u8(127 0 0 1)
                                          (("X-My-Header" . "one two") ("Empty" . ""))))))
      (check (ask (lines "BREW http://pot.test/describe HTTP/1.1" ""))
             ? (mentions "(\"BREW\" \"http://pot.test/describe\" \"/describe\" #f"))
      (check (status (lines "OPTIONS * HTTP/1.1" "")) => 200)
      (check (converse server (get "/hello")) ? (mentions " GMT\r\n")))
    (test-case "requests follow one another, whether or not their bodies are read"
      (check (ask (post "/hello" "Content-Length: 2" "" "ab")
                  (post "/echo" chunked "" "2;x=y" "ab" "A" "0123456789" "0" "Trailer: t" "")
                  (post "/hello" chunked "" "1" "a" "0" "")
                  (get "/echo"))
             => (string-append (ok "hello") (ok "ab0123456789") (ok "hello") (ok ""))))
    (test-case "a request that arrives a byte at a time"
      (let (socket (connect-to server))
        (string-for-each (lambda (char) (send-text socket (string char)) (thread-sleep! .0002))
                         (post "/echo" chunked "Connection: close" "" "2" "ab" "0" ""))
        (check (read-rest socket) ? (cut string-suffix? "close\r\n\r\nab" <>))))
    (test-case "closing, and HTTP/1.0"
      (check (ask (get "/hello" "Connection: x, Close") (get "/hello"))
             => (as-string (lines "HTTP/1.1 200 OK" "Content-Length: 5" "Connection: close" "")
                           "hello"))
      (check (ask (lines "GET /hello HTTP/1.0" "Connection: keep-alive" "" "GET /stream HTTP/1.0"
                         ""))
             => (as-string (lines "HTTP/1.1 200 OK" "Content-Length: 5" "Connection: keep-alive" "")
                           "hello" (lines "HTTP/1.1 200 OK" "Connection: close" "")
                           "\xce;\xbb;ab")))
    (test-case "the framing of responses"
      (check (ask (get "/stream"))
             => (lines "HTTP/1.1 200 OK" chunked "" "2" "\xce;\xbb;" "2" "ab" "0" ""))
      (check (ask (lines "HEAD /hello HTTP/1.1" "" "HEAD /stream HTTP/1.1" "") (get "/empty"))
             => (lines "HTTP/1.1 200 OK" "Content-Length: 5" "" "HTTP/1.1 200 OK" chunked ""
                       "HTTP/1.1 204 No Content" ""))
      (check (ask (get "/framed"))
             => (as-string (lines "HTTP/1.1 200 OK" "Content-Length: 4" "x-count: 3" "") "four")))
    (test-case "a client that waits to be asked for the body"
      (check (ask (post "/echo" "Expect: 100-continue" "Content-Length: 1" "") "a")
             => (string-append (lines "HTTP/1.1 100 Continue" "") (ok "a")))
      (check (ask (post "/hello" "Expect: 100-continue" "Content-Length: 1" ""))
             ? (mentions "Connection: close")))
    (test-case "malformed and ambiguous requests"
      (for-each (lambda (text) (check [text (status text (get "/hello"))] => [text 400]))
                ["GET /hello HTTP/1.1\n\n" (lines "GET /hello" "") (lines "GET  /hello HTTP/1.1" "")
                 (get "hello") (get "/a\rb") (get "/" "Name : v") (get "/" "A: b" " folded")
                 (get "/" ": v") (get "/" "A: b\rc") (get "/" "Host: a" "Host: b")
                 (post "/echo" chunked "Content-Length: 5" "" "0" "")
                 (post "/echo" "Content-Length: 1" "Content-Length: 2" "")
                 (post "/echo" "Content-Length: +1" "") (post "/echo" "Content-Length: 1, 1" "")
                 (post "/echo" "Content-Length: 999" "")
                 (lines "POST /echo HTTP/1.0" chunked "" "0" "")
                 (post "/echo" chunked "" "-1" "") (post "/echo" chunked "" "1" "ab" "0" "")])
      (check (status (post "/echo" "Transfer-Encoding: gzip, chunked" "")) => 501)
      (check (status (lines "GET / HTTP/2.0" "")) => 505)
      (check (get-output-string errors) => ""))
    (test-case "limits"
      (check (status (get (make-string 50000 #\/))) => 414)
      (check (status (get "/hello" (string-append "A: " (make-string 8189 #\a)))) => 200)
      (check (status (get "/hello" (string-append "A: " (make-string 8190 #\a)))) => 431)
      (check (status (apply get "/hello" (make-list 256 "A: b"))) => 200)
      (check (status (apply get "/hello" (make-list 257 "A: b"))) => 431)
      (check (status (post "/echo" "Content-Length: 1048577" "")) => 413)
      (check (status (post "/echo" chunked "" "1" "a" "ffffffffffffffff")) => 413))
    (test-case "timeouts"
      (def (stall text)
        (let (socket (connect-to server)) (send-text socket text) (read-rest socket)))
      (check (stall (post "/hasty" "Content-Length: 1" "")) ? (mentions " 408 "))
      (set-httpd-request-timeout! .02)
      (unwind-protect (check (stall "") => "") (set-httpd-request-timeout! 60)))
    (test-case "handlers that fail"
      (check (status (get "/fail")) => 500)
      (check (get-output-string errors) ? (mentions "out of order"))
      (check (status (get "/split")) => 500)
      (check (get-output-string errors) ? (mentions "newline"))
      (check (status (get "/silent")) => 500)
      (check (ask (get "/twice") (get "/hello")) => (ok "1"))
      (check (ask (get "/cut") (get "/hello")) => (lines "HTTP/1.1 200 OK" chunked "" "1" "a"))
      (check (status (get "/gone")) => 410))
    (test-case "files"
      (check (ask (get "/one")) => (ok "hidden"))
      (check (equal? (ask (get "/a%20b.txt")) (ok (make-string 100000 #\a))) => #t)
      (check (map (lambda (path) (status (get path)))
                  ["/../secret" "/%2e%2E%2fsecret" "/link" "/" "/none" "/a%20b.txt%00"
                   (string-append "/" (file "secret")) "/here"])
             => '(400 400 404 404 404 404 404 404)))
    (test-case "multiplexers"
      (def (found mux . paths)
        (Mux-put-handler! mux #f "/" car)
        (Mux-put-handler! mux #f "/a" cdr)
        (map (cut Mux-get-handler mux #f <>) paths))
      (check (found (make-default-http-mux void) "/" "/a" "/a/b") => [car cdr void])
      (check (found (make-recursive-http-mux) "/" "/a/b/c" "/ab") => [car cdr #f])
      (check (found (make-custom-http-mux (lambda (host path) path)) "/x") => '("/x"))
      (check-exception (found (make-static-http-mux (hash))) context-error?))
    (test-case "curl"
      (check (curl folder (server-url server "/hello") (server-url server "/stream")
                   "--write-out" " %{num_connects} ")
             => "hello 1 λab 0 ")
      (check (curl folder "--header" chunked "--data-binary" "@secret" (server-url server "/echo"))
             => "hidden"))
    (test-case "registering, logging and stopping"
      (let* ((other (start-http-server! any-port
                                        request-logger: (make-request-logger (file "logs/a")
                                                                             rotate: 1)))
             (address (car (http-server-addresses other)))
             (idle (connect-to other)))
        (check (current-http-server) => other)
        (check (converse other (get "/new")) ? (mentions " 404 "))
        (http-register-handler other "/new" (replying "new"))
        (check (converse other (get "/new?2")) ? (mentions " 200 "))
        (check (read-file-string (file "logs/a.1")) ? (mentions " 127.0.0.1 GET /new HTTP/1.1\n"))
        (check (read-file-string (file "logs/a")) ? (mentions "/new?2"))
        (check-exception (start-http-server! any-port address) os-error?)
        (check-exception (start-http-server! [ssl: any-port "chain" "key"]) context-error?)
        (http-register-handler other "/stop" (lambda (req res) (stop-http-server!)))
        (check (converse other (get "/stop")) => "")
        (check (thread-join! other 30 'running) => (void))
        (check (read-rest idle) => "")))))
