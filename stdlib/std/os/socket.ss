;; Sockets as devices. Where a call would block, `socket-NAME` gives #f, and `socket-device-NAME` a
;; negative status. :std/io has sockets that wait.
(import (only-in :jird/gerbil %os-socket %os-bind %os-listen %os-accept %os-connect %os-shut-down
                 %os-socket-name %os-send %os-receive %os-send-message %os-receive-message)
        :std/error ./constants ./device ./error ./sockaddr ./sockopt)
(export (except-out #t unless-blocked name-of)
        (except-out (import: ./sockaddr ./sockopt) sockaddr-bytes)
        (rename: SocketDevice? socket?) (rename: SocketDevice-domain socket-domain)
        (rename: socket open-client-socket-device) (rename: server-socket open-server-socket-device)
        (rename: socket-bind socket-device-bind) (rename: socket-listen socket-device-listen)
        (rename: socket-shutdown socket-device-shutdown)
        (rename: socket-getsockname socket-device-getsockname)
        (rename: socket-getpeername socket-device-getpeername))
(export-constants SOCK_STREAM SOCK_DGRAM SOCK_RAW SOCK_SEQPACKET SOCK_RDM SHUT_RD SHUT_WR SHUT_RDWR
                  SOMAXCONN)

(defstruct (SocketDevice OSDevice) ((domain : :fixnum)) final: #t)

(deferror-class (SocketConnectError OSError IOError) ())

;; A new socket, for the direction `in`, `out` or `inout`.
(def (open-socket-device (domain : :fixnum) (type : :fixnum) (protocol : :fixnum) direction)
  => SocketDevice
  (make-device SocketDevice (check-os-error (%os-socket domain type protocol) (socket domain type))
               direction 'socket domain))

;; A new socket, for both directions.
(def (socket (domain : :fixnum) (type : :fixnum) (protocol 0)) => SocketDevice
  (open-socket-device domain type protocol DIRECTION-INOUT))

;; A new socket, to listen on.
(def (server-socket (domain : :fixnum) (type : :fixnum) (protocol 0)) => SocketDevice
  (open-socket-device domain type protocol DIRECTION-IN))

;; Closes both directions.
(def (socket-close (dev : SocketDevice)) => :void (device-close dev))

;; Gives the socket an address, which is any that `socket-address` takes.
(def (socket-bind (dev : SocketDevice) address) => :void
  (let* ((address (socket-address address))
         (status (%os-bind (device-port 'bind dev) (sockaddr-bytes address))))
    (when (fx< status 0) (fail-with-errno 'bind status [(socket-address->string address)]))))

;; Makes a bound socket listen. So many connections may wait to be accepted.
(def (socket-listen (dev : SocketDevice) (backlog : :fixnum := SOMAXCONN)) => :void
  (device-try 'listen dev DIRECTION-IN (cut %os-listen <> backlog))
  (void))

;; Stores the address of the peer in `peer`.
(def (socket-device-accept (dev : SocketDevice) (peer : sockaddr := (make-socket-address)))
  (let (status (device-try 'accept dev DIRECTION-IN (cut %os-accept <> peer.bytes)))
    (if (fx< status 0) status (make-device SocketDevice status 'inout 'socket dev.domain))))

;; The next connection, or #f if none waits.
(def (socket-accept (dev : SocketDevice) (peer #f))
  (let (result (socket-device-accept dev (or peer (make-socket-address))))
    (and (not (fixnum? result)) result)))

;; Raises a `SocketConnectError` for an errno and a socket address.
(def (raise-connect-error status address)
  (fail-with-errno 'connect status [(socket-address->string address)] make-SocketConnectError))

;; After EINPROGRESS, wait for output and then ask for SO_ERROR. After EAGAIN, try again.
(def (socket-device-connect (dev : SocketDevice) address) => :fixnum
  (let* ((address (socket-address address))
         (status (%os-connect (device-port 'connect dev DIRECTION-OUT) (sockaddr-bytes address))))
    (if (memq (fx- status) [0 EINPROGRESS EAGAIN]) status (raise-connect-error status address))))

;; Starts to connect, and gives #f if that has to wait.
(def (socket-connect (dev : SocketDevice) address)
  (unless-blocked (socket-device-connect dev address)))

;; Closes one direction, or both. The connection may have ended already, which is no error.
(def (socket-shutdown (dev : SocketDevice) (how : :fixnum)) => :void
  (let (directions (cond ((fx= how SHUT_RD) DIRECTION-IN)
                         ((fx= how SHUT_WR) DIRECTION-OUT)
                         ((fx= how SHUT_RDWR) DIRECTION-INOUT)
                         (else (raise-bad-argument socket-shutdown "a SHUT_ constant" how))))
    (unless (fx= (fxand dev.dir directions) 0)
      (let (status (%os-shut-down dev.raw how))
        (device-close dev directions)
        (unless (memq (fx- status) [0 ENOTCONN ECONNRESET EBADF])
          (fail-with-errno 'shutdown status [dev]))))))

;; As `socket-sendto`, with a negative status if it would block.
(def (socket-device-sendto (dev : SocketDevice) bytes start end flags peer) => :fixnum
  (let (peer (and peer (sockaddr-bytes (socket-address peer))))
    (device-status 'send dev DIRECTION-OUT (cut %os-send <> bytes start end flags peer))))

;; As `socket-recvfrom`, with a negative status if it would block.
(def (socket-device-recvfrom (dev : SocketDevice) bytes start end flags (peer :? sockaddr))
  => :fixnum
  (device-status 'recv dev DIRECTION-IN
                 (cut %os-receive <> bytes start end flags (and peer peer.bytes))))

;; As `socket-send`, with a negative status if it would block.
(def (socket-device-send (dev : SocketDevice) bytes start end flags) => :fixnum
  (socket-device-sendto dev bytes start end flags #f))

;; As `socket-recv`, with a negative status if it would block.
(def (socket-device-recv (dev : SocketDevice) bytes start end flags) => :fixnum
  (socket-device-recvfrom dev bytes start end flags #f))

(def (unless-blocked status) (and (fx>= status 0) status))

;; As `socket-send`, to this address.
(def (socket-sendto (dev : SocketDevice) (bytes : :u8vector) peer (start 0)
                    (end (u8vector-length bytes)) (flags 0))
  (unless-blocked (socket-device-sendto dev bytes start end flags peer)))

;; As `socket-recv`, and stores the sender in the socket address `peer`.
(def (socket-recvfrom (dev : SocketDevice) (bytes : :u8vector) peer (start 0)
                      (end (u8vector-length bytes)) (flags 0))
  (unless-blocked (socket-device-recvfrom dev bytes start end flags peer)))

;; Sends from a range, and gives how much, or #f if it would block.
(def (socket-send (dev : SocketDevice) (bytes : :u8vector) (start 0) (end (u8vector-length bytes))
                  (flags 0))
  (socket-sendto dev bytes #f start end flags))

;; Receives into a range, and gives how much, or #f if it would block.
(def (socket-recv (dev : SocketDevice) (bytes : :u8vector) (start 0) (end (u8vector-length bytes))
                  (flags 0))
  (socket-recvfrom dev bytes #f start end flags))

;; `name`, `data` and `control` are u8vectors as the system lays them out, or #f.
(def (socket-sendmsg (dev : SocketDevice) name data control (flags : :fixnum))
  (unless-blocked
   (device-try 'sendmsg dev DIRECTION-OUT (cut %os-send-message <> name data control flags))))

;; Gives the sizes of the data, the name and the control data, and the flags.
(def (socket-recvmsg (dev : SocketDevice) name data control (flags : :fixnum))
  (match (device-try 'recvmsg dev DIRECTION-IN (cut %os-receive-message <> name data control flags))
    ([size name-size control-size flags]
     (values size (and name name-size) (and control control-size) flags))
    (else #f)))

(def (name-of who dev given peer?)
  (using (address (or given (make-socket-address)) : sockaddr)
    (device-try who dev DIRECTION-INOUT (cut %os-socket-name <> address.bytes peer?))
    address))

;; Its own address.
(def (socket-getsockname (dev : SocketDevice) (address #f)) => sockaddr
  (name-of 'getsockname dev address #f))

;; The address of its peer.
(def (socket-getpeername (dev : SocketDevice) (address #f)) => sockaddr
  (name-of 'getpeername dev address #t))
