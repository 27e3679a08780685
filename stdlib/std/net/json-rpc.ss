;; JSON-RPC 2.0 over HTTP.
(import :std/error :std/text/base64 :std/text/json ./httpd/plain ./request ./uri ./json-rpc/protocol
        (only-in ./http/fields checked-headers without-headers)
        (only-in ./httpd/connection report-failure))
(export json-rpc json-rpc-handler
        (except-out (import: ./json-rpc/protocol) error-response json-member))

(def json-headers '(("Content-Type" . "application/json")))

(def last-id (vector 0))

;; A GET has the members of the request in its query, and the parameters in base64.
(def (request->query method params id)
  [["jsonrpc" :: json-rpc-version] ["method" :: method] ["id" :: (number->string id)]
   ["params" :: (u8vector->base64-string (json-object->bytes params))]])

(def (query->request query)
  (def (field->member field)
    (with ([name . text] field)
      (cons name (cond ((equal? name "params") (bytes->json-object (base64-string->u8vector text)))
                       ((equal? name "id")
                        (let (id (ignore-errors (string->json-object text)))
                          (if (real? id) id text)))
                       (else text)))))
  (list->hash-table (map field->member (form-url-decode query))))

(def (request->body method params id)
  (let (request (hash ("jsonrpc" json-rpc-version) ("method" method) ("id" id)))
    (unless (void? params) (hash-put! request "params" params))
    (json-object->bytes request)))

;; Calls a method, and gives its result or raises its error.
(def (json-rpc (url : :string) method (params (void)) auth: (auth #f) headers: (headers #f)
               cookies: (cookies #f) ssl-context: (context #f)
               result-decoder: (decode : :procedure := identity)
               param-encoder: (encode : :procedure := identity) log: (log :? :procedure := #f)
               http-method: (verb :~ (cut memq <> '(GET POST)) := 'POST)
               timeout: (timeout #f) response-timeout: (patience #f))
  (defrule (encoding expression)
    (try expression
         (catch (failure)
           (raise (MalformedRequest method: method params: params
                                    message: (error-message failure))))))
  (let* ((id (vector-inc! last-id 0))
         (encoded (encoding (encode params)))
         (get? (eq? verb 'GET))
         (given (checked-headers (or headers [])))
         (content (encoding ((if get? request->query request->body) method encoded id))))
    (when log (log [json-rpc: url method: method params: encoded id: id]))
    (let* ((req (http-any verb url params: (and get? content) data: (and (not get?) content)
                          headers: (append given (without-headers json-headers (map car given)))
                          auth: auth cookies: cookies ssl-context: context timeout: timeout
                          response-timeout: patience))
           (text (request-text req))
           (response (ignore-errors (string->json-object text))))
      (when log (log [from: url response: text]))
      ;; Some servers send the errors of the protocol with a status of failure.
      (when (void? (json-member (json-member response "error") "code"))
        (request-response-bytes req))
      (decode-json-rpc-response decode id (or response text)))))

;; A result that JSON cannot represent fails only its own call of a batch.
(def (response->string response)
  (if (pair? response)
    (string-append "[" (string-join (map response->string response) #\,) "]")
    (try (json-object->string response)
         (catch (failure)
           (report-failure "a JSON-RPC result" failure)
           (json-object->string (error-response (internal-error) (json-member response "id")))))))

;; A handler for httpd. `processor` takes a method and its parameters, and gives the result.
(def (json-rpc-handler (processor : :procedure) log: (log :? :procedure := #f)) => :procedure
  (def (answer res parse input)
    (let* ((request (try (parse input) (catch (_) #!eof)))
           (response (if (eof-object? request)
                       (error-response (parser-error))
                       (serve-json-rpc processor request))))
      (when log (log [json-rpc-handler: (if (eof-object? request) (void) request) response]))
      (if (void? response)
        (http-response-write res 204 [] #f)
        (http-response-write res 200 json-headers (response->string response)))))
  (lambda ((req : http-request) res)
    (case req.method
      ((POST) (answer res bytes->json-object (or (http-request-body req) #u8())))
      ((GET) (answer res query->request (or req.params "")))
      (else (http-response-write res 405 '(("Allow" . "GET, POST")) #f)))))
