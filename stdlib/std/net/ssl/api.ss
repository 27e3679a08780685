;; TLS clients and servers. A client verifies the server's chain and its host name.
(require jird-openssl)
(import :std/io/interface :std/io/socket/api :std/io/socket/types :std/os/device
        :std/net/address/resolver ./error ./interface ./libssl ./socket)
(export (import: ./error ./interface ./libssl) ssl-connect ssl-listen ssl-client-upgrade
        ssl-server-upgrade)

(def server-handshake-timeout 60)

;; Starts TLS on a connection, as its client.
(def (ssl-client-upgrade (socket : StreamSocket) (seconds #f) timeout: (timeout seconds)
                         context: (context :~ SSL_CTX? := (default-client-ssl-context))
                         host: (host : :string))
  => StreamSocket
  (StreamSocket (secure-stream 'ssl-connect socket context host timeout)))

;; Connects to a TLS server. The certificate must be for `host:`, by default that of the address.
;; The timeout covers the connection and the handshake.
(def (ssl-connect address (seconds #f) timeout: (timeout seconds)
                  context: (context :~ SSL_CTX? := (default-client-ssl-context))
                  host: (host :? :string := #f))
  => StreamSocket
  (let ((deadline (and timeout (seconds->time (device-deadline timeout))))
        (host (or host (resolve->host address))))
    (ssl-client-upgrade (tcp-connect address deadline) deadline context: context host: host)))

;; Starts TLS on a connection, as its server.
(def (ssl-server-upgrade (socket : StreamSocket) (context :~ SSL_CTX?)
                         timeout: (timeout server-handshake-timeout))
  => StreamSocket
  (StreamSocket (secure-stream 'ssl-accept socket context #f timeout)))

(defstruct (ssl-listener listening-socket) (context) final: #t)

(defmethod {accept ssl-listener}
  (lambda (self) (ssl-server-upgrade (accept-stream self) self.context)))

;; A socket that listens for TLS clients. `accept` includes the handshake. So that no slow client
;; holds up the others, a busy server uses `tcp-listen`, and `ssl-server-upgrade` in the thread of
;; each connection.
(def (ssl-listen address (given #f) context: (context :~ SSL_CTX? := given)
                 backlog: (backlog default-listen-backlog)
                 sockopts: (options default-listen-sockopts))
  => ServerSocket
  (using (plain (interface-instance-object (tcp-listen address backlog: backlog sockopts: options))
                : listening-socket)
    (ServerSocket (ssl-listener plain.dev plain.objects? #f #f #f context))))
