(import :std/test :std/io :std/net/httpd :std/net/request :std/net/ssl ./support/peers)
(export https-test test-setup! test-cleanup!)

(def folder (make-temporary-file-name "jird"))
(def (file name) (path-expand name folder))

(def (make-credentials name cert key)
  (run-program folder "openssl" "req" "-x509" "-newkey" "ed25519" "-nodes" "-keyout" key "-out" cert
               "-subj" (as-string "/CN=" name) "-addext" "subjectAltName=IP:127.0.0.1"))

(def (test-setup!)
  (create-directory folder)
  (make-credentials "server" "cert" "key")
  (make-credentials "stranger" "other-cert" "other-key"))

(def (test-cleanup!) (clear-temporary-file! folder))

(def (trusting) (make-client-ssl-context ca-file: (file "cert")))
(def (hello req res) (http-response-write res 200 [] "hello"))

(def (with-server credentials client)
  (let (server (start-http-server! [ssl: any-port :: credentials]
                                   mux: (make-default-http-mux hello)))
    (unwind-protect (client server (server-url server "/" "https")) (stop-http-server! server))))

(def https-test
  (test-suite "HTTPS"
    (test-case "curl and the server, beside a client that stalls"
      (with-server [(file "cert") (file "key")]
        (lambda (server url)
          (let (stalled (connect-to server))
            (check (curl folder "--cacert" "cert" url url) => "hellohello")
            (check (curl folder "--cacert" "other-cert" url) => 60)
            (Socket-close stalled)))))
    (test-case "the client verifies the chain and the name"
      (with-server [(make-server-ssl-context (file "cert") (file "key"))]
        (lambda (server url)
          (check (request-text (http-get url ssl-context: (trusting))) => "hello")
          (check-exception (http-get url) SSLHandshakeError?)
          (check-exception (http-get (as-string "https://localhost:"
                                                (cdar (http-server-addresses server)))
                                     ssl-context: (trusting))
                           SSLHandshakeError?)
          (check (request-text (http-get url ssl-context: (insecure-client-ssl-context)))
                 => "hello"))))
    (test-case "the client and openssl s_server"
      (write-file-string (file "page") "from openssl")
      (let* ((process (start-program folder "openssl" "s_server" "-accept" any-port "-cert" "cert"
                                     "-key" "key" "-WWW" "-naccept" "2"))
             (url (let next ()
                    (match (string-split (read-line process) #\space)
                      (["ACCEPT" address] (string-append "https://" address "/page"))
                      (else (next))))))
        (check (request-text (http-get url ssl-context: (trusting))) => "from openssl")
        (check-exception (http-get url) SSLHandshakeError?)
        (check (process-status process) => 0)
        (close-port process)))))
