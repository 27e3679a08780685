;;; Rows for the sockets of :std/io, for addresses, and for TLS. No name is ever looked up.
(import :std/io :std/misc/process :std/net/address :std/net/address/resolver :std/net/ssl
        :std/os/socket ../guarded-calls ./fixtures)
(export rows)

(def (tcp-address) (Socket-address (tcp-listener)))
(def (unix-address) (Socket-address (unix-listener)))
(def (as-object address) (InetAddress (car address) (cdr address)))

(def (called)
  (let (listener (unix-listener))
    (owned (unix-connect (Socket-address listener)))
    listener))

(def (datagrams) (owned (udp-socket any-port)))
(def (datagram-address) (Socket-address (datagrams)))

;; Its peer is itself, and it has input.
(def (echoing)
  (using (socket (datagrams) : DatagramSocket)
    (socket.connect (socket.address))
    (socket.send (bytes))
    socket))

(def certificate (path-expand "certificate"))
(def key (path-expand "key"))
(def contexts
  (delay (begin (run-process [(getenv "JIRD_OPENSSL") "req" "-x509" "-newkey" "ed25519" "-nodes"
                              "-subj" "/CN=own" "-keyout" key "-out" certificate]
                             stderr-redirection: #t)
                (cons (make-client-ssl-context ca-file: certificate)
                      (make-server-ssl-context certificate key)))))
(def (trusting) (car (force contexts)))
(def (serving) (cdr (force contexts)))
(def (made path) (force contexts) path)

(def (as-client socket) (ssl-client-upgrade socket context: (trusting) host: "own"))
(def (as-server socket) (ssl-server-upgrade socket (serving)))

;; Has a thread of its own send to what `connect` gives.
(def (greeting connect)
  (force contexts)
  (let (peer (spawn with-catch void (lambda () (StreamSocket-send (owned (connect)) (bytes)))))
    (afterwards (cut thread-terminate! peer))))

;; One end of a connection, whose other end goes through `upgrade`.
(def (facing upgrade)
  (let ((values near far) (stream-pair))
    (greeting (cut upgrade far))
    near))

(def (secure-stream) (owned (as-client (facing as-server))))

(def (secure-address)
  (let (listener (owned (ssl-listen any-port context: (serving))))
    (greeting (cut ServerSocket-accept listener))
    (Socket-address listener)))

(def rows
  (rows-of ((stream) (closed-stream) (unix-listener) (datagrams))
    (tcp-connect (or (tcp-address) (as-object (tcp-address))) ,1)
    (unix-connect (or (unix-address) (UnixAddress (unix-address)) (new-name)) ,1)
    (stream-connect (or (tcp-address) (UnixAddress (unix-address))) ,1)
    (tcp-listen (or any-port (tcp-address)) backlog: ,1
                sockopts: (or [] [SO_REUSEADDR] [-1] [[SOL_SOCKET.SO_LINGER :: -1]] [[1 :: 2]]))
    (unix-listen (or (new-name) (unix-address)) backlog: ,1 sockopts: (or [] [SO_REUSEADDR] ['a]))
    (stream-listen (or any-port (UnixAddress (new-name))) backlog: ,1)
    (udp-socket any-port)
    ;; Joining a group would be announced to the network.
    (refused (udp-multicast-socket #\a any-port ,0 loopback: ,#t))
    (resolve-address (or any-port (as-object (tcp-address)) (UnixAddress "a") (NullAddress)))
    (resolve-all any-port ,1)
    (resolve->endpoint (or any-port (UnixAddress "a") (NullAddress)))
    (resolve->host (or any-port (UnixAddress "a") (NullAddress)))

    (Socket-address (stream))
    (Socket-peer-address (stream))
    (Socket-getsockopt (stream) ,SOL_SOCKET ,SO_TYPE)
    (Socket-setsockopt (stream) SOL_SOCKET (or SO_SNDBUF SO_LINGER SO_SNDTIMEO) ,4096)
    (Socket-set-input-timeout! (stream) ,1)
    (Socket-set-output-timeout! (stream) ,1)
    (ServerSocket-accept (called))
    (StreamSocket-recv (stream) ,(bytes) ,0 ,4 ,0)
    (StreamSocket-send (stream) ,(bytes) ,0 ,4 ,0)
    (StreamSocket-shutdown (stream) ,'in)
    (Reader-read (StreamSocket-reader (stream)) ,(bytes) ,0 ,4 ,1)
    (Writer-write (StreamSocket-writer (stream)) ,(bytes) ,0 ,4)
    (DatagramSocket-connect (datagrams) (datagram-address))
    (DatagramSocket-sendto (datagrams) (datagram-address) ,(bytes) ,0 ,4 ,0)
    (DatagramSocket-recvfrom (echoing) ,(box #f) ,(bytes) ,0 ,4 ,0)

    (make-client-ssl-context ,TLS1_2_VERSION ca-file: (or (made certificate) key (a-file) ""))
    (make-server-ssl-context ,(made certificate) ,key ,TLS1_2_VERSION)
    (make-insecure-client-ssl-context)
    (default-client-ssl-context)
    (insecure-client-ssl-context)
    (ssl-listen any-port context: (or (serving) (trusting)) backlog: ,1)
    ;; This `host:` is compared with the certificate, and is not connected to.
    (ssl-connect (secure-address) ,30 context: (or (trusting) (serving)) host: ,"own")
    (ssl-client-upgrade (or (facing as-server) (secure-stream)) ,30
                        context: (or (trusting) (serving)) host: ,"own")
    (ssl-server-upgrade (facing as-client) (or (serving) (trusting)) timeout: ,30)
    (SSLSocket-recv (secure-stream) ,(bytes) ,0 ,4 ,0)
    (SSLSocket-send (secure-stream) ,(bytes) ,0 ,4 ,0)
    (SSLSocket-shutdown (secure-stream) ,'out)
    (X509_get_subject_name (or (TLS-peer-certificate (secure-stream)) (trusting)))))
