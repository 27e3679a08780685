;; Opens TCP, UDP and Unix sockets. An address is "host:port", a pair of those, or an `Address`.
(import :std/error :std/os/device :std/os/error :std/os/socket :std/net/address/ip
        :std/net/address/types :std/net/address/resolver ../interface ./types)
(export tcp-connect tcp-listen unix-connect unix-listen stream-connect stream-listen udp-socket
        udp-multicast-socket inaddr-any4 inaddr-any6 localhost4 localhost6
        default-connect-timeout default-listen-backlog default-listen-sockopts
        (rename: default-listen-backlog default-server-backlog)
        (rename: default-listen-sockopts default-server-sockopts))

;; The seconds that `stream-connect` waits by default.
(def default-connect-timeout 5)
;; How many connections may wait to be accepted, by default.
(def default-listen-backlog SOMAXCONN)
;; The options that a listening socket gets by default.
(def default-listen-sockopts [SO_REUSEADDR])

(def (prepared-socket address type prepare) => SocketDevice
  (let (dev (socket (socket-address-family address) type))
    (with-error-device-close dev (prepare dev))
    dev))

(def (await-connection dev address deadline)
  (def (time-out) (raise-timeout connect "timed out" (socket-address->string address)))
  (let (status (socket-device-connect dev address))
    (cond ((fx= status 0) (void))
          ;; The queue of a Unix listener is full, and nothing tells when it has room.
          ((would-block? status)
           (when (>= (current-second) deadline) (time-out))
           (thread-sleep! .005)
           (await-connection dev address deadline))
          (else
           (let wait ()
             (unless (device-await 'connect dev DIRECTION-OUT deadline) (time-out))
             (let (errno (socket-getsockopt dev SOL_SOCKET SO_ERROR))
               (cond ((fx> errno 0) (raise-connect-error errno address))
                     ((not (ignore-errors (socket-getpeername dev))) (wait)))))))))

(def (connect address deadline objects?) => StreamSocket
  (open-stream (prepared-socket address SOCK_STREAM (cut await-connection <> address deadline))
               objects? address))

;; Connects to a TCP server. Tries each address of the host in turn, and raises the failure of the
;; first. The timeout covers them all, and the lookup.
(def (tcp-connect address (timeout #f)) => StreamSocket
  (let (deadline (device-deadline timeout))
    (def (connect-to-any endpoints first)
      (try (connect (socket-address (car endpoints)) deadline (Address? address))
           (catch (os-error? failure)
             (if (pair? (cdr endpoints))
               (connect-to-any (cdr endpoints) (or first failure))
               (raise (or first failure))))))
    (StreamSocket (connect-to-any (resolve-all address (seconds->time deadline)) #f))))

(def (path-address path) (socket-address-un (address->plain path)))

;; Connects to the Unix socket at a path or a `UnixAddress`.
(def (unix-connect path (timeout #f)) => StreamSocket
  (connect (path-address path) (device-deadline timeout) (Address? path)))

;; An option is the name of one of SOL_SOCKET to turn on, or a pair of a `SockOpt` and its value.
(def (bind! dev address options)
  (for-each (match <>
              ([option . value] (socket-device-setsockopt dev option value))
              (name (socket-setsockopt dev SOL_SOCKET name 1)))
            options)
  (socket-bind dev address))

(def (listen address backlog options objects?) => ServerSocket
  (def (prepare dev)
    (bind! dev address options)
    (socket-listen dev backlog))
  (ServerSocket (listening-socket (prepared-socket address SOCK_STREAM prepare) objects? #f #f #f)))

;; A socket that listens at the address. With the port 0, the system picks one.
(def (tcp-listen address backlog: (backlog : :fixnum := default-listen-backlog)
                 sockopts: (options : :list := default-listen-sockopts))
  => ServerSocket
  (listen (socket-address (resolve-address address)) backlog options (Address? address)))

;; A Unix socket that listens at a path, which nothing may have yet.
(def (unix-listen path backlog: (backlog : :fixnum := default-listen-backlog)
                  sockopts: (options : :list := default-listen-sockopts))
  => ServerSocket
  (listen (path-address path) backlog options (Address? path)))

;; As `unix-connect` for a `UnixAddress`, and else as `tcp-connect`.
(def (stream-connect address (timeout default-connect-timeout)) => StreamSocket
  (if (UnixAddress? address) (unix-connect address timeout) (tcp-connect address timeout)))

;; As `unix-listen` for a `UnixAddress`, and else as `tcp-listen`.
(def (stream-listen address . options) => ServerSocket
  (ServerSocket (apply (if (UnixAddress? address) unix-listen tcp-listen) address options)))

;; With SO_REUSEADDR, the system might pick a port that another socket has.
(def (bind-datagrams! dev endpoint)
  (bind! dev endpoint (if (fx= (cdr endpoint) 0) [] [SO_REUSEADDR])))

(def (open-datagrams endpoint objects? prepare) => DatagramSocket
  (DatagramSocket (datagram-socket (prepared-socket (socket-address endpoint) SOCK_DGRAM prepare)
                                   objects? #f #f #f)))

;; Without an address it is an IPv4 socket, which is bound when it first sends.
(def (udp-socket (address #f)) => DatagramSocket
  (let (endpoint (if address (resolve-address address) (cons inaddr-any4 0)))
    (open-datagrams endpoint (Address? address)
                    (if address (cut bind-datagrams! <> endpoint) void))))

;; An IPv4 group is joined on the interface of the local address, and an IPv6 one on that numbered.
(def (udp-multicast-socket group local (index 0) interface: (number index) loopback: (loop? #t))
  => DatagramSocket
  (let* ((group (ip-address group))
         (endpoint (resolve-address local))
         (own (if (equal? (car endpoint) group) inaddr-any4 (car endpoint))))
    (def (join! dev level membership where looping)
      (socket-setsockopt dev level membership (cons group where))
      (socket-setsockopt dev level looping (if loop? 1 0)))
    (open-datagrams endpoint (Address? local)
      (lambda (dev)
        (bind-datagrams! dev endpoint)
        (if (ip4-address? group)
          (join! dev IPPROTO_IP IP_ADD_MEMBERSHIP own IP_MULTICAST_LOOP)
          (join! dev IPPROTO_IPV6 IPV6_ADD_MEMBERSHIP number IPV6_MULTICAST_LOOP))))))
