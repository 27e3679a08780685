;; An HTTP/1.1 client.
(import :std/error :std/text/base64 :std/time/timeout ./uri ./http/fields ./request/exchange
        ./request/response ./request/url)
(export http-get http-head http-post http-put http-delete http-options http-any http-get-content
        http-connect http-max-response-size HTTPError HTTPError?
        request? request-url request-status request-status-text request-headers request-encoding
        request-encoding-set! request-content request-text request-json request-cookies
        request-close request-response-bytes request-socket request-socket-reader
        request-socket-writer)

(def most-redirections 20)
(def form-headers '(("Content-Type" . "application/x-www-form-urlencoded")))

;; Any other header may be a secret, and does not follow a redirection to another origin.
(def harmless-headers
  '("Accept" "Accept-Encoding" "Accept-Language" "User-Agent" "Range" "Content-Type"
    "Content-Encoding" "Connection" "Upgrade" "Sec-WebSocket-Key" "Sec-WebSocket-Version"
    "Sec-WebSocket-Protocol"))

(def (auth-headers auth)
  (match auth
    (#f [])
    ([basic: (? string? user) (? string? password)]
     (check-argument (not (string-index user #\:)) "a user's name without a colon" user)
     (let (secret (u8vector->base64-string (string->utf8 (string-append user ":" password))))
       [["Authorization" :: (string-append "Basic " secret)]]))
    (else (raise-bad-argument http-request "[basic: user password] or #f as auth:"))))

(def (cookie-headers cookies)
  (def (cookie->string cookie)
    (when (string-index (cdr cookie) #\;)
      (raise-bad-argument http-request "a cookie's value without a semicolon" (car cookie)))
    (string-append (car cookie) "=" (cdr cookie)))
  (if (pair? cookies)
    [["Cookie" :: (string-join (map cookie->string (checked-headers cookies)) "; ")]]
    []))

;; Adds those of `defaults` whose names are new.
(def (with-defaults headers defaults) (append headers (without-headers defaults (map car headers))))

;; `send` takes a method, a URL, headers and a body.
(def (follow-redirections send method place headers body)
  (let next ((method method) (place place) (headers headers) (body body) (count 0))
    (using (req (send method place headers body) : request)
      (let ((location (and (memq req.status '(301 302 303 307 308))
                           (header-value req.headers "Location")))
            (as-get? (or (and (eq? req.status 303) (not (equal? method "HEAD")))
                         (and (memq req.status '(301 302)) (equal? method "POST")))))
        ;; What a port held cannot be sent again.
        (if (and location (or as-get? (not (input-port? body))))
          (begin
            (request-close req)
            (when (= count most-redirections) (refuse 400 "too many HTTP redirections" req.url))
            (let* ((target (resolve-url place location))
                   (kept (if (same-origin? place target)
                           headers
                           (filter (lambda (header)
                                     (member (car header) harmless-headers string-ci=?))
                                   headers))))
              (if as-get?
                (next "GET" target (without-headers kept '("Content-Type" "Content-Encoding")) #f
                      (+ count 1))
                (next method target kept body (+ count 1)))))
          req)))))

(def (body? data) (or (not data) (string? data) (u8vector? data) (input-port? data)))

;; Sends a request with any method, and gives the response once its head has come. `params:` are the
;; form of a POST without `data:`, and otherwise the query. `timeout:` covers connecting, and
;; `response-timeout:` each wait after that.
(def (http-any method (address : :string) redirect: (redirect? #f) headers: (given :? :list := #f)
               cookies: (cookies :? :list := #f) params: (params :? :list := #f)
               data: (data :~ body? := #f) auth: (auth #f) ssl-context: (context #f)
               timeout: (timeout #f) response-timeout: (patience #f))
  => request
  (let* ((method (as-string method))
         (form? (and params (not data) (equal? method "POST")))
         (place (with-query (parse-url address) (and (not form?) params)))
         (user (url-user place))
         (headers (with-defaults
                   (checked-headers (or given []))
                   (append (auth-headers (or auth (and user (cons basic: user))))
                           (cookie-headers cookies)
                           (if form? form-headers []))))
         (body (if form? (form-url-encode params) data))
         (deadline (timeout->deadline timeout))
         (send (cut exchange <> <> <> <> context deadline patience)))
    (check-argument (token? method) "an HTTP method" method)
    (: (if redirect?
         (follow-redirections send method place headers body)
         (send method place headers body))
       request)))

(defrule (define-methods (name method) ...)
  (begin (def (name (address : :string) . options) => request
           (: (apply http-any 'method address options) request))
         ...))

;; Sends a request with this method. It takes the options of `http-any`.
(define-methods (http-get GET) (http-head HEAD) (http-post POST) (http-put PUT) (http-delete DELETE)
  (http-options OPTIONS))

;; The body at a URL, or #f for #f.
(def (http-get-content (address :? :string))
  (and address (request-response-bytes (http-get address))))
