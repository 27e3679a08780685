;; Greets whoever asks for /hello, by their User-Agent. It prints the port that it listens on.
(import :std/net/httpd)
(export main)

(def (greet req res)
  (let (agent (assoc "User-Agent" (http-request-headers req)))
    (http-response-write res 200 '(("Content-Type" . "text/plain"))
                         (string-append "Hello, " (if agent (cdr agent) "stranger") "\n"))))

(def (main)
  (let (server (start-http-server! "127.0.0.1:0"))
    (http-register-handler server "/hello" greet)
    (displayln (cdar (http-server-addresses server)))
    (force-output)
    (thread-join! server)))
