(import :std/test :std/net/httpd/plain :std/net/json-rpc :std/net/request :std/text/json
        ./support/peers)
(export json-rpc-test test-setup! test-cleanup!)

(def (process method params)
  (case method
    (("echo") params)
    (("refuse") (raise (application-error "no" [1])))
    (("crash") (error "the password is 1234"))
    (("opaque") car)
    (else (raise (method-not-found method)))))

(def errors (open-output-string))
(def server #f)
(def (test-setup!) (set! server (start-serving [["/rpc" :: (json-rpc-handler process)]] errors)))
(def (test-cleanup!) (stop-http-server! server))

(def (url) (server-url server "/rpc"))
(def (call . arguments) (apply json-rpc (url) arguments))
(def (failure . arguments)
  (try (apply call arguments)
       (catch (json-rpc-error? e)
         [(json-rpc-error-code e) (json-rpc-error-message e) (json-rpc-error-data e)])))

;; JSON is written with ' for ".
(def (json text) (string->json-object (string-map (lambda (c) (if (eq? c #\') #\" c)) text)))
(def (served text) (serve-json-rpc process (json text)))
(def (code-of response) (hash-ref (hash-ref response "error") "code"))

(def json-rpc-test
  (test-suite "JSON-RPC"
    (test-case "calls"
      (for-each (lambda (verb)
                  (check (call "echo" ["λ?>>" #f] http-method: verb) => ["λ?>>" #f])
                  (check (call "echo" http-method: verb) => (void))
                  (check (call "echo" 3 param-encoder: iota result-decoder: length
                               http-method: verb)
                         => 3))
                '(POST GET))
      (parameterize ((read-json-key-as-symbol? #t))
        (check (hash->list (call "echo" (hash ("a" 1)))) => '((a . 1)))))
    (test-case "errors"
      (check (failure "refuse") => '(-32500 "no" (1)))
      (check (map car [(failure "none") (failure "echo" 1) (failure 7) (failure "opaque")])
             => '(-32601 -32602 -32600 -32603))
      (check (failure "crash") => [-32603 "Internal error" (void)])
      (check (get-output-string errors) ? (mentions "1234"))
      (check-exception (call "echo" [car]) malformed-request?)
      (check-exception (json-rpc (server-url server "/none") "echo") error?)
      (check (code-of (request-json (http-post (url) data: "{"))) => -32700)
      (check (request-status (http-put (url))) => 405))
    (test-case "batches and notifications"
      (check (request-status (http-post (url) data: "{\"method\":\"echo\"}")) => 204)
      (check (served "[{'method':'none'}]") => (void))
      (check (code-of (served "[]")) => -32600)
      (with ([good bad] (served "[{'method':'echo','params':[1],'id':'a'},{'method':'echo'},5]"))
        (check (decode-json-rpc-response car "a" good) => 1)
        (check (hash-key? good "error") => #f)
        (check (code-of bad) => -32600)))
    (test-case "malformed responses"
      (for-each (lambda (text)
                  (check-exception (decode-json-rpc-response car 1 (json text))
                                   malformed-response?))
                '("5" "{'id':1}" "{'id':2,'result':[1]}" "{'id':1,'result':1}"
                  "{'id':1,'error':{}}")))))
