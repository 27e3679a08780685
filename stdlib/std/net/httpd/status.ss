;; The statuses of HTTP. Those with a name are conditions, which a handler may raise.
;; For the library's own use.
(export (struct-out http-condition) status-text)

;; A status, which a handler under `condition-handler` may raise.
(defstruct http-condition (code message) final: #t)

(defrule (define-statuses table (name code text) ...)
  (begin (export name ...)
         (def name (http-condition code text)) ...
         (def table '((code . text) ...))))

;; A status of HTTP, as an `http-condition`.
(define-statuses named-statuses
  (OK 200 "OK")
  (Continue 100 "Continue")
  (Switching-Protocols 101 "Switching Protocols")
  (Created 201 "Created")
  (Accepted 202 "Accepted")
  (Non-Authoritative-Information 203 "Non-Authoritative Information")
  (No-Content 204 "No Content")
  (Reset-Content 205 "Reset Content")
  (Partial-Content 206 "Partial Content")
  (Multiple-Choices 300 "Multiple Choices")
  (Moved-Permanently 301 "Moved Permanently")
  (Found 302 "Found")
  (See-Other 303 "See Other")
  (Not-Modified 304 "Not Modified")
  (Use-Proxy 305 "Use Proxy")
  (Temporary-Redirect 307 "Temporary Redirect")
  (Bad-Request 400 "Bad Request")
  (Unauthorized 401 "Unauthorized")
  (Payment-Required 402 "Payment Required")
  (Forbidden 403 "Forbidden")
  (Not-Found 404 "Not Found")
  (Method-Not-Allowed 405 "Method Not Allowed")
  (Not-Acceptable 406 "Not Acceptable")
  (Proxy-Authentication-Required 407 "Proxy Authentication Required")
  (Request-Timeout 408 "Request Timeout")
  (Conflict 409 "Conflict")
  (Gone 410 "Gone")
  (Length-Required 411 "Length Required")
  (Precondition-Failed 412 "Precondition Failed")
  (Request-Entity-Too-Large 413 "Request Entity Too Large")
  (Request-URI-Too-Long 414 "Request-URI Too Long")
  (Unsupported-Media-Type 415 "Unsupported Media Type")
  (Requested-Range-Not-Satisfiable 416 "Requested Range Not Satisfiable")
  (Expectation-Failed 417 "Expectation Failed")
  (Internal-Server-Error 500 "Internal Server Error")
  (Not-Implemented 501 "Not Implemented")
  (Bad-Gateway 502 "Bad Gateway")
  (Service-Unavailable 503 "Service Unavailable")
  (Gateway-Timeout 504 "Gateway Timeout")
  (HTTP-Version-Not-Supported 505 "HTTP Version Not Supported"))

(def other-statuses
  '((308 . "Permanent Redirect") (422 . "Unprocessable Content") (426 . "Upgrade Required")
    (429 . "Too Many Requests") (431 . "Request Header Fields Too Large")))

(def (status-text code) => :string
  (let (entry (or (assq code named-statuses) (assq code other-statuses)))
    (if entry (: (cdr entry) :string) "")))
