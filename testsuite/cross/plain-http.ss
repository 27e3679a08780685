;; HTTP where there is neither OpenSSL nor zlib.
(import :std/format :std/net/httpd :std/net/request)
(export main)

(def (echo-codings req res)
  (http-response-write res 200 [] (cdr (assoc "Accept-Encoding" (http-request-headers req)))))

(defrule (show-failure body)
  (try body (catch (failure) (displayln (error-message failure)))))

(def (main)
  (let* ((server (start-http-server! "127.0.0.1:0" mux: (make-default-http-mux echo-codings)))
         (port (cdar (http-server-addresses server))))
    (displayln (request-text (http-get (format "http://127.0.0.1:~a/" port))))
    (show-failure (http-get (format "https://127.0.0.1:~a/" port)))
    (show-failure (start-http-server! [ssl: "127.0.0.1:0" "chain.pem" "key.pem"]))))
