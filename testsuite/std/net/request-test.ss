(import :std/test :std/error :std/io :std/net/httpd/plain :std/net/request :std/text/json
        :std/text/zlib :std/net/uri ./support/peers)
(export request-test test-setup! test-cleanup!)

;; Answers with what it was sent, as JSON.
(def (mirror (req : http-request) res)
  (http-response-write res 200 '(("Set-Cookie" . "a=1") ("set-cookie" . "b=2; Secure"))
                       (json-object->string
                        (list->hash-table
                         [["method" :: req.method] ["url" :: req.url]
                          ["body" :: (utf8->string (or (http-request-body req) #u8()))]
                          :: req.headers]))))

;; The query is a status and a location.
(def (redirect (req : http-request) res)
  (with ([[status . location]] (form-url-decode req.params))
    (http-response-write res (string->number status) [["Location" :: location]] "moved")))

(def handlers [["" :: mirror] ["/old/move" :: redirect] ["/hang" :: (lambda _ (thread-sleep! 60))]])
(def server #f)
(def other #f)

(def (test-setup!)
  (set! server (start-serving handlers (current-error-port)))
  (set! other (start-serving handlers (current-error-port))))

(def (test-cleanup!) (for-each stop-http-server! [server other]))

(def (url path) (server-url server path))
(def (moving status to) (url (as-string "/old/move?" status "=" (uri-encode to))))
(def (seen req . names) (map (cut hash-get (request-json req) <>) names))
(def (fetch reply) (with-canned-server reply (lambda (url) (request-text (http-get url)))))
(def (ok . rest) (apply lines "HTTP/1.1 200 OK" rest))

(def request-test
  (test-suite "HTTP client"
    (test-case "methods, and the parts of a response"
      (check (map (lambda (send) (car (seen (send (url "/")) "method")))
                  [http-get http-post http-put http-delete http-options (cut http-any 'PATCH <>)])
             => '("GET" "POST" "PUT" "DELETE" "OPTIONS" "PATCH"))
      (let (req (http-head (url "")))
        (check [(request-status req) (request-status-text req) (request-url req)
                (request-cookies req)]
               => [200 "OK" (url "/") '("a=1" "b=2; Secure")])
        (check (request-socket req) ? StreamSocket?)
        (check (request-content req) => #u8())
        (check [(request-socket req) (request-close req)] => '(#f #f)))
      (let (req (http-get (url "/")))
        (request-close req)
        (check-exception (request-content req) io-closed-error?))
      (check (http-get-content (url "/")) ? u8vector?)
      (check-exception (http-get-content (moving 404 "")) error?))
    (test-case "queries, forms and bodies"
      (check (seen (http-get (url "/a/./b/../é d//?x=1#part") params: '(("y" . "2 3"))) "url")
             => '("/a/%C3%A9%20d//?x=1&y=2%203"))
      (check (seen (http-post (url "/") params: '(("y" . "2 3"))) "url" "body" "Content-Type")
             => '("/" "y=2+3" "application/x-www-form-urlencoded"))
      (check (seen (http-put (url "/") data: "λ" headers: '(("Content-Length" . "1"))) "body")
             => '("λ"))
      (for-each (lambda (port)
                  (check (seen (http-post (url "/") data: port) "body" "Transfer-Encoding")
                         => '("ab" "chunked")))
                [(open-input-string "ab") (open-input-u8vector #u8(97 98))]))
    (test-case "headers, cookies and credentials"
      (check (seen (http-get (url "/") headers: '((accept . "x/y")) auth: [basic: "ann" "pw"]
                             cookies: '(("a" . "1") ("b" . "2")))
                   "Accept" "Authorization" "Cookie")
             => '("x/y" "Basic YW5uOnB3" "a=1; b=2"))
      (let (req (http-get (as-string "http://ann:p%77@127.0.0.1:"
                                     (cdar (http-server-addresses server)))))
        (check (seen req "Authorization") => '("Basic YW5uOnB3"))
        (check (request-url req) => (url "/"))))
    (test-case "what could forge a request is refused"
      (for-each (lambda (send)
                  (parameterize ((http-connect (lambda (address) (connect-to server))))
                    (check-exception (send) contract-violation-error?)))
                [(cut http-get (url "/a\r\nX: y")) (cut http-any "GET /\r\n" (url "/"))
                 (cut http-get (url "/") headers: '(("X" . "a\nb")))
                 (cut http-get (url "/") headers: '(("X\r\nY" . "a")))
                 (cut http-get (url "/") cookies: '(("a" . "1; admin=1")))
                 (cut http-get (server-url server "/" "ftp")) (cut http-get "http:///")
                 (cut http-get "http://127.0.0.1:99999/")]))
    (test-case "redirections"
      (def (moved status to) (seen (http-post (moving status to) data: "b" redirect: #t)
                                   "method" "url" "body"))
      (check (request-status (http-get (moving 301 "/new"))) => 301)
      (check (moved 302 "new?q") => '("GET" "/old/new?q" ""))
      (check (moved 303 "../../new/.") => '("GET" "/new/" ""))
      (check (moved 307 "/new") => '("POST" "/new" "b"))
      (check (moved 308 (substring (url "/x") 5 (string-length (url "/x")))) => '("POST" "/x" "b"))
      (check-exception (moved 307 "") HTTPError?))
    (test-case "secrets stay with their origin"
      (def (secrets to)
        (seen (http-get (moving 302 to) redirect: #t auth: [basic: "a" "b"] cookies: '(("c" . "d"))
                        headers: '(("X-Key" . "k") ("accept" . "x/y")))
              "Authorization" "Cookie" "X-Key" "Accept"))
      (check (secrets (url "/")) => '("Basic YTpi" "c=d" "k" "x/y"))
      (check (secrets (server-url other "/")) => '(#f #f #f "x/y")))
    (test-case "the framing of responses"
      (check (fetch (ok "Transfer-Encoding: Chunked" "" "1" "a" "2" "bc" "0" "T: t" "")) => "abc")
      (check (fetch (lines "HTTP/1.1 103 Hints" "" "HTTP/1.0 200" "" "rest")) => "rest\r\n")
      (check (fetch (ok "Content-Length: 1" "" "ab")) => "a")
      (check (with-canned-server (u8vector-append (string->utf8 (ok "")) #u8(233))
                                 (lambda (url)
                                   (let (req (http-get url))
                                     (request-encoding-set! req 'ISO-8859-1)
                                     (request-text req))))
             => "é")
      (for-each (lambda (reply) (check-exception (fetch reply) premature-end-of-input-error?))
                ["" (ok "Content-Length: 9" "" "ab") (ok "Transfer-Encoding: chunked" "" "1" "a")])
      (for-each (lambda (reply) (check-exception (fetch reply) HTTPError?))
                [(lines "SSH-2.0") (lines "HTTP/1.1 20 OK" "") (ok "Content-Length: -1" "")
                 (ok "Content-Length: 0" "Transfer-Encoding: chunked" "")
                 (string-concatenate (make-list 40 (lines "HTTP/1.1 100 Continue" "")))]))
    (test-case "compression, and the limit on size"
      (def text (make-string 5000 #\z))
      (def (packed coding pack)
        (u8vector-append (string->utf8 (ok (as-string "Content-Encoding: " coding) ""))
                         (pack text)))
      (check (fetch (packed "gzip" compress-gz)) => text)
      (check (fetch (packed "deflate" compress)) => text)
      (parameterize ((http-max-response-size 1000))
        (check-exception (fetch (packed "gzip" compress-gz)) HTTPError?)
        (check-exception (fetch (ok "" text)) HTTPError?)))
    (test-case "timeouts, and connecting through a procedure"
      (check-exception (http-get (url "/hang") timeout: 30 response-timeout: .02) timeout-error?)
      (parameterize ((http-connect (lambda (address) (connect-to other))))
        (check (seen (http-get (url "/")) "Host")
               => [(as-string "127.0.0.1:" (cdar (http-server-addresses server)))])))))
