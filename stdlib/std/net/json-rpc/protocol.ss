;; The messages and errors of JSON-RPC 2.0, on any transport.
;; For the library's own use.
(import :std/error :std/misc/walist :std/text/json (only-in ../httpd/connection report-failure))
(export json-rpc-version json-rpc-request json-rpc-request? json-rpc-response json-rpc-response?
        JSON-RPCError JSON-RPCError? json-rpc-error json-rpc-error? json-rpc-error-code
        json-rpc-error-message json-rpc-error-data parser-error invalid-request method-not-found
        invalid-params internal-error application-error system-error transport-error
        MalformedRequest MalformedRequest? malformed-request?
        MalformedResponse MalformedResponse? malformed-response?
        serve-json-rpc decode-json-rpc-response error-response json-member)

(def json-rpc-version "2.0")

(defclass (json-rpc-request JSON) (jsonrpc method params id) transparent: #t)
(defclass (json-rpc-response JSON) (jsonrpc result error id) transparent: #t constructor: :init!)

(defmethod {:init! json-rpc-response}
  (lambda (self jsonrpc: (jsonrpc json-rpc-version) result: (result (void)) error: (error (void))
                id: (id (void)))
    (class-instance-init! self jsonrpc: jsonrpc result: result error: error id: id)))

;; It has a result or an error, never both.
(defmethod {:json json-rpc-response}
  (lambda (self)
    (let (table (hash ("jsonrpc" self.jsonrpc) ("id" self.id)))
      (if (void? self.error)
        (hash-put! table "result" self.result)
        (hash-put! table "error" self.error))
      table)))

(deferror-class (JSON-RPCError IOError) (code data) json-rpc-error?
  (lambda (self code: code message: text data: (data (void)) irritants: (irritants [])
                where: (where 'json-rpc))
    (class-instance-init! self code: code message: text data: data irritants: irritants
                          where: where)))

(defmethod {:json JSON-RPCError}
  (lambda (self) (hash ("code" self.code) ("message" self.message) ("data" self.data))))

(def json-rpc-error make-JSON-RPCError)

;; The number that the protocol has for this error.
(def (json-rpc-error-code (failure : JSON-RPCError)) failure.code)
;; The message of this error.
(def (json-rpc-error-message (failure : JSON-RPCError)) failure.message)
;; What else this error says, or void.
(def (json-rpc-error-data (failure : JSON-RPCError)) failure.data)

(def (coded-error code text data) (JSON-RPCError code: code message: text data: data))

;; The error for text that is no JSON, with the code -32700.
(def (parser-error (data (void))) (coded-error -32700 "Parse error" data))
;; The error for JSON that is no request, with the code -32600.
(def (invalid-request (data (void))) (coded-error -32600 "Invalid Request" data))
;; The error for an unknown method, with the code -32601.
(def (method-not-found (data (void))) (coded-error -32601 "Method not found" data))
;; The error for parameters that the method does not take, with the code -32602.
(def (invalid-params (data (void))) (coded-error -32602 "Invalid params" data))
;; The error for a failure of the server, with the code -32603.
(def (internal-error (data (void))) (coded-error -32603 "Internal error" data))
;; An error with this message, and the code -32500.
(def (application-error (text : :string) (data (void))) (coded-error -32500 text data))
;; An error with this message, and the code -32400.
(def (system-error (text : :string) (data (void))) (coded-error -32400 text data))
;; An error with this message, and the code -32300.
(def (transport-error (text : :string) (data (void))) (coded-error -32300 text data))

(deferror-class MalformedRequest (method params) malformed-request? class-instance-init!)
(deferror-class MalformedResponse (request-id response) malformed-response? class-instance-init!)

(def (json-object? value) (or (hash-table? value) (walist? value)))

;; An object may be in any of the forms that the parameters of `read-json` choose.
(def (json-member object name (default (void)))
  (let (member (and (json-object? object)
                    (find (lambda (member) (equal? (as-string (car member)) name))
                          (if (walist? object) (walist-alist object) (hash->list object)))))
    (if member (cdr member) default)))

;; An instance of ours, as the object that is sent for it.
(def (plain value)
  (if (or (json-rpc-request? value) (json-rpc-response? value) (json-rpc-error? value))
    {:json value}
    value))

(def (error-response failure (id (void))) (plain (json-rpc-response error: (plain failure) id: id)))

;; The client learns nothing of an unexpected exception, which may hold secrets.
(def (call-processor processor method params id)
  (try (unless (or (list? params) (vector? params) (json-object? params) (void? params))
         (raise (invalid-params params)))
       (plain (json-rpc-response result: (processor method params) id: id))
       (catch (json-rpc-error? failure) (error-response failure id))
       (catch (failure)
         (report-failure (string-append "the JSON-RPC method " (object->string method)) failure)
         (error-response (internal-error) id))))

(def (serve-one processor request)
  (let ((method (json-member request "method")) (id (json-member request "id" absent-obj)))
    (def (reply-id) (if (or (string? id) (real? id)) id (void)))
    (if (and (string? method) (or (eq? id absent-obj) (eq? id (reply-id)))
             (member (json-member request "jsonrpc") [json-rpc-version "1.0" (void)]))
      (let (response (call-processor processor method (json-member request "params") (reply-id)))
        (if (eq? id absent-obj) (void) response))
      (error-response (invalid-request) (reply-id)))))

;; Gives the response to a request or a batch, or void if all were notifications.
(def (serve-json-rpc (processor : :procedure) request)
  (let (batch (if (vector? request) (vector->list request) request))
    (if (pair? batch)
      (let (responses (remove void? (map (cut serve-one processor <>) batch)))
        (if (null? responses) (void) responses))
      (serve-one processor (plain request)))))

;; Gives what `decoder` makes of the result, or raises the error of the response.
(def (decode-json-rpc-response (decoder : :procedure) request-id given)
  (def response (plain given))
  (def (malformed problem)
    (raise (MalformedResponse request-id: request-id response: given message: problem)))
  (let ((id (json-member response "id"))
        (result (json-member response "result" absent-obj))
        (problem (plain (json-member response "error"))))
    ;; A server that could not read the request does not know its id.
    (unless (or (equal? id request-id) (and (void? id) (not (void? problem))))
      (malformed "the JSON-RPC response lacks the id of the request"))
    (cond ((void? problem)
           (when (eq? result absent-obj) (malformed "the JSON-RPC response has no result"))
           (try (decoder result) (catch (failure) (malformed (error-message failure)))))
          ((and (exact-integer? (json-member problem "code"))
                (string? (json-member problem "message")))
           (raise (coded-error (json-member problem "code") (json-member problem "message")
                               (json-member problem "data"))))
          (else (malformed "the JSON-RPC error lacks a code or a message")))))
