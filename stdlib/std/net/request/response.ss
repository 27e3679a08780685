;; What a server has answered. As in Gerbil, its class is named `request`.
;; For the library's own use.
(import :std/error :std/io/interface :std/io/buffers/input :std/text/json/reading :std/text/utf8
        ../http/fields ../http/reading)
(export (struct-out request) read-response request-content request-text request-json request-cookies
        request-close request-response-bytes http-max-response-size accepted-codings)

;; The most bytes in a body, before and after it is uncompressed.
(def http-max-response-size (make-parameter (expt 2 30)))

(def (response-limits) (limits 65536 256 (http-max-response-size)))
(def most-interim-responses 32)

;; What a server has answered.
;;
;; The socket and its views are #f once it is closed. `body` is #f until it has been read.
(defstruct request (socket socket-reader socket-writer url status status-text headers framing body
                    encoding)
  final: #t print: (url status))

;; Leaves the body unread.
(def (read-response socket in out method url) => request
  (let next ((skipped 0))
    (let*-values (((version status text) (read-status-line in (response-limits)))
                  ((headers) (read-headers in (response-limits))))
      (cond ((or (>= status 200) (= status 101))
             (request socket (BufferedReader in) (BufferedWriter out) url status text headers
                      (if (or (equal? method "HEAD") (memq status '(101 204 304)))
                        0
                        (body-framing version headers))
                      #f #f))
            ((< skipped most-interim-responses) (next (+ skipped 1)))
            (else (refuse 400 "too many interim HTTP responses"))))))

;; Closes its connection. Gives #f if it was closed already.
(def (request-close (req : request))
  (alet (socket req.socket)
    (set! req.socket #f)
    (set! req.socket-reader #f)
    (set! req.socket-writer #f)
    (Socket-close socket)))

;; A body in a coding that was not asked for stays as it came.
(cond-expand
  (jird-zlib
   (import :std/text/zlib)
   (def accepted-codings "gzip, deflate, identity")
   (def (decoded (body : :u8vector) headers)
     (match (map string-downcase (header-items headers "Content-Encoding"))
       ([(or "gzip" "x-gzip" "deflate")]
        (try (if (= (u8vector-length body) 0)
               body
               (uncompress body limit: (http-max-response-size)))
             (catch (failure)
               (refuse 400 "cannot uncompress the HTTP body" (error-message failure)))))
       (else body))))
  (else
   (def accepted-codings "identity")
   (def (decoded body headers) body)))

;; The bytes of the body. The first call reads the body, and closes the connection.
(def (request-content (req : request)) => :u8vector
  (unless req.body
    (unless req.socket (raise-io-closed request-content "the request is closed" req))
    (unwind-protect
     (set! req.body (decoded (read-body (interface-instance-object req.socket-reader) req.framing
                                        (response-limits))
                             req.headers))
     (request-close req)))
  (: req.body :u8vector))

;; The body, as text.
(def (request-text (req : request)) => :string
  (if (memq req.encoding '(#f UTF-8))
    (utf8->string (request-content req))
    (bytes->string (request-content req) req.encoding)))

;; The body, read as JSON.
(def (request-json (req : request)) (string->json-object (request-text req)))

;; The value of each Set-Cookie header.
(def (request-cookies (req : request)) => :list (header-values req.headers "Set-Cookie"))

;; The body, if the status is 200. Any other raises.
(def (request-response-bytes (req : request)) => :u8vector
  (if (eq? req.status 200)
    (request-content req)
    (error "the HTTP request has failed" req.status req.status-text
           (ignore-errors (request-text req)))))
