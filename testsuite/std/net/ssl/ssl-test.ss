(import :std/test :std/error :std/io :std/net/address :std/net/ssl)
(export ssl-test test-setup! test-cleanup!)

(def folder (make-temporary-file-name "jird"))
(def (file name) (path-expand name folder))
(def any-port "127.0.0.1:0")

(def (start-openssl . arguments)
  (open-process [path: "openssl" arguments: arguments directory: folder stderr-redirection: #t]))

(def (finish process)
  (close-output-port process)
  (let (output (read-line process #f))
    (unless (= (process-status process) 0) (error "openssl failed" output))
    (close-port process)
    output))

(def (openssl . arguments) (finish (apply start-openssl arguments)))

;; One key serves all. A certificate is NAME.pem.
(def (test-setup!)
  (create-directory folder)
  (openssl "genpkey" "-algorithm" "ed25519" "-out" "key")
  (openssl "genpkey" "-algorithm" "ed25519" "-out" "root-key")
  (openssl "req" "-x509" "-key" "root-key" "-subj" "/CN=root" "-out" "root.pem")
  (openssl "req" "-new" "-key" "key" "-subj" "/CN=server" "-out" "request"
           "-addext" "subjectAltName=DNS:localhost,IP:127.0.0.1")
  (def (issue name . how)
    (apply openssl "x509" "-req" "-in" "request" "-copy_extensions" "copy" "-out" name how))
  (issue "good.pem" "-CA" "root.pem" "-CAkey" "root-key")
  (issue "expired.pem" "-CA" "root.pem" "-CAkey" "root-key" "-days" "-1")
  (issue "stranger.pem" "-signkey" "key"))

(def (test-cleanup!) (clear-temporary-file! folder))

(def (trusting) (make-client-ssl-context ca-file: (file "root.pem")))
(def (connect address) (ssl-connect address context: (trusting)))
(def (serving certificate) (make-server-ssl-context (file certificate) (file "key")))

;; Gives what `client` makes of the address, and what `serve` makes of its one connection or raises.
(def (converse certificate serve client)
  (let* ((server (ssl-listen any-port context: (serving certificate)))
         (thread (spawn with-catch values (lambda () (serve (ServerSocket-accept server))))))
    (unwind-protect (let (result (with-catch values (cut client (Socket-address server))))
                      (values result (thread-join! thread 30)))
                    (Socket-close server))))

(def (echo (socket : StreamSocket))
  (begin0 (io-copy! (socket.reader) (socket.writer)) (socket.close)))

(def (exchange (socket : StreamSocket) bytes)
  (spawn (lambda ()
           (Writer-write (socket.writer) bytes)
           (socket.shutdown 'out)))
  (begin0 (equal? (read-all-from-reader (socket.reader)) bytes) (socket.close)))

(def (refusal certificate . options)
  (let-values (((refused served) (converse certificate echo (cut apply ssl-connect <> options))))
    (check served ? SSLHandshakeError?)
    (check refused ? SSLHandshakeError?)
    (error-message refused)))

(def ((mentions part) text) (string-contains text part))

(def ssl-test
  (test-suite "TLS"
    (test-case "both directions at once"
      (let (large (u8vector-concatenate (map (cut make-u8vector 40000 <>) (iota 200))))
        (check (converse "good.pem" echo
                         (lambda (address) (exchange (connect address) large)))
               => (values #t 8000000))))
    (test-case "upgrading, and the peer's certificate"
      (check (converse "good.pem" (lambda (socket) (echo socket) (TLS-peer-certificate socket))
                       (lambda (address)
                         (let (socket (ssl-client-upgrade (tcp-connect address) 30
                                                          context: (trusting) host: "localhost"))
                           (SSLSocket-close socket)
                           (X509_get_subject_name (SSLSocket-peer-certificate socket)))))
             => (values "server" #f)))
    (test-case "bad certificates"
      (check (refusal "good.pem" context: (trusting) host: "other.test")
             ? (mentions "hostname mismatch"))
      (check (refusal "good.pem" context: (trusting) host: "127.0.0.2")
             ? (mentions "IP address mismatch"))
      (check (refusal "expired.pem" context: (trusting)) ? (mentions "expired"))
      (check (refusal "stranger.pem" context: (trusting)) ? (mentions "self-signed"))
      (check (refusal "good.pem") ? (mentions "issuer")))
    (test-case "no name turns the check off"
      (for-each (lambda (host)
                  (let-values (((refused _) (converse "good.pem" echo
                                                      (cut ssl-connect <> context: (trusting)
                                                           host: host))))
                    (check refused ? exception?)))
                ["" ".localhost" "localhost\x0;.other.test"]))
    (test-case "verifying nothing has to be asked for"
      (check (converse "stranger.pem" echo
                       (lambda (address)
                         (exchange (ssl-connect address context: (insecure-client-ssl-context))
                                   #u8(1))))
             => (values #t 1)))
    (test-case "an end without notice is an error"
      (let-values (((_ served) (converse "good.pem" echo
                                         (lambda (address)
                                           (let (plain (tcp-connect address))
                                             (ssl-client-upgrade plain context: (trusting)
                                                                 host: "localhost")
                                             (Socket-close plain))))))
        (check served ? ssl-error?)))
    (test-case "timeouts, and closing during a read"
      (let (silent (tcp-listen any-port))
        (check-exception (ssl-connect (Socket-address silent) .01 context: (trusting))
                         timeout-error?)
        (Socket-close silent))
      (check (converse "good.pem" echo
                       (lambda (address)
                         (using (socket (connect address) : StreamSocket)
                           (socket.set-input-timeout! .005)
                           (check-exception (socket.recv (u8vector 0)) timeout-error?)
                           (socket.set-input-timeout! #f)
                           (spawn Socket-close socket)
                           (with-catch io-closed-error? (cut socket.recv (u8vector 0))))))
             => (values #t 0)))
    (test-case "nothing follows a write that timed out"
      (let-values (((failures served)
                    (converse "good.pem" values
                              (lambda (address)
                                (using (socket (connect address) : StreamSocket)
                                  (def (fill) (while #t (socket.send (make-u8vector 20000))))
                                  (socket.set-output-timeout! 0)
                                  (begin0 [(with-catch timeout-error? fill)
                                           (with-catch ssl-error? fill)]
                                          (socket.close)))))))
        (check failures => [#t #t])
        (check-exception (read-all-from-reader (StreamSocket-reader served)) ssl-error?)
        (Socket-close served)))
    (test-case "bad files"
      (check-exception (serving "missing.pem") ssl-error?)
      (check-exception (serving "root.pem") ssl-error?)
      (check-exception (make-client-ssl-context ca-file: (file "key")) ssl-error?))
    (test-case "openssl s_client"
      (def (greet socket)
        (with-buffered-writer (out (StreamSocket-writer socket)) (out.write-line "hello from jird"))
        (Socket-close socket))
      (let-values (((output _)
                    (converse "good.pem" greet
                              (lambda (address)
                                (openssl "s_client" "-quiet" "-verify_return_error"
                                         "-CAfile" "root.pem" "-verify_hostname" "localhost"
                                         "-connect" (inet-address->string address))))))
        (check output ? (mentions "hello from jird"))))
    (test-case "openssl s_server"
      (let* ((process (start-openssl "s_server" "-accept" any-port "-naccept" "1" "-rev" "-tls1_2"
                                     "-cert" "good.pem" "-key" "key"))
             (address (let next ((line (read-line process)))
                        (if (string-prefix? "ACCEPT " line)
                          (substring line 7 (string-length line))
                          (next (read-line process))))))
        (using (socket (ssl-connect address 30 context: (trusting)) : StreamSocket)
          (Writer-write (socket.writer) (string->utf8 "jird\n"))
          (check (BufferedReader-read-line (open-buffered-reader (socket.reader))) => "drij")
          (socket.close))
        (finish process)))))
