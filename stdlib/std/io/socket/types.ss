;; The classes behind the socket interfaces.
;; For the library's own use.
(import (only-in :jird/gerbil %os-send %os-receive %os-accept)
        :std/os/device :std/os/sockaddr :std/os/socket :std/net/address/types
        :std/net/address/resolver ../interface ../buffers/items)
(export (struct-out basic-socket stream-socket listening-socket datagram-socket) open-stream
        accept-stream shut-down!)

;; `objects?` says that it was last given an address as an object, and so answers with those.
;; `peer` is a socket address, if that is known.
(defstruct basic-socket ((dev : SocketDevice) objects? peer input-timeout output-timeout))
(defstruct (client-socket basic-socket) ())
(defstruct (stream-socket client-socket) ())
(defstruct (listening-socket basic-socket) ())
(defstruct (datagram-socket client-socket) () final: #t)

(def (presented (socket : basic-socket) address)
  (let (plain (and address (socket-address->address address)))
    (if socket.objects? (plain->address plain) plain)))

(defmethod {close basic-socket} (lambda (self) (device-close self.dev)))
(defmethod {domain basic-socket} (lambda (self) self.dev.domain))
(defmethod {address basic-socket} (lambda (self) (presented self (socket-getsockname self.dev))))
(defmethod {peer-address basic-socket} (lambda (self) (presented self self.peer)))

(defmethod {getsockopt basic-socket}
  (lambda (self level name)
    (if name (socket-getsockopt self.dev level name) (socket-device-getsockopt self.dev level))))

(defmethod {setsockopt basic-socket}
  (lambda (self level name value)
    (if (SockOpt? level)
      (socket-device-setsockopt self.dev level name)
      (socket-setsockopt self.dev level name value))))

;; A bad timeout is an error here, and not at some later wait.
(def (checked timeout)
  (device-deadline timeout)
  timeout)

(defmethod {set-input-timeout! basic-socket}
  (lambda (self timeout) (set! self.input-timeout (checked timeout))))
(defmethod {set-output-timeout! basic-socket}
  (lambda (self timeout) (set! self.output-timeout (checked timeout))))

(def (receive (socket : basic-socket) bytes start end flags peer)
  (device-call 'recv socket.dev DIRECTION-IN socket.input-timeout
               (cut %os-receive <> bytes start end flags peer)))

(def (send (socket : basic-socket) bytes start end flags peer)
  (device-call 'send socket.dev DIRECTION-OUT socket.output-timeout
               (cut %os-send <> bytes start end flags peer)))

(defmethod {recv client-socket}
  (lambda (self bytes start end flags) (receive self bytes start end flags #f)))
(defmethod {send client-socket}
  (lambda (self bytes start end flags) (send self bytes start end flags #f)))

;; Small writes are not held back: a buffered writer has gathered them already.
(def (open-stream (dev : SocketDevice) objects? peer) => StreamSocket
  (unless (fx= dev.domain AF_UNIX)
    ;; This fails only where the peer has gone already, which the first transfer will tell.
    (ignore-errors (socket-setsockopt dev IPPROTO_TCP TCP_NODELAY 1)))
  (StreamSocket (stream-socket dev objects? peer #f #f)))

(def (shut-down! (socket : stream-socket) direction)
  (let (bits (direction-bits direction))
    (socket-shutdown socket.dev (cond ((fx= bits DIRECTION-IN) SHUT_RD)
                                      ((fx= bits DIRECTION-OUT) SHUT_WR)
                                      (else SHUT_RDWR)))))

(defmethod {shutdown stream-socket} shut-down!)

(defstruct stream-reader ((socket : StreamSocket)) final: #t)
(defstruct stream-writer ((socket : StreamSocket)) final: #t)

(defmethod {reader stream-socket} (lambda (self) (Reader (stream-reader self))))
(defmethod {writer stream-socket} (lambda (self) (Writer (stream-writer self))))

(defmethod {read stream-reader}
  (lambda (self bytes start end need)
    (read-at-least start end need (cut &StreamSocket-recv self.socket bytes <> end 0))))
(defmethod {write stream-writer}
  (lambda (self bytes start end)
    (write-fully start end (cut &StreamSocket-send self.socket bytes <> end 0))))

(defmethod {close stream-reader} (lambda (self) (self.socket.shutdown 'in)))
(defmethod {close stream-writer} (lambda (self) (self.socket.shutdown 'out)))

(def (accept-stream (server : listening-socket)) => StreamSocket
  (let* ((peer (make-socket-address))
         (fd (device-call 'accept server.dev DIRECTION-IN server.input-timeout
                          (cut %os-accept <> (sockaddr-bytes peer)))))
    (open-stream (make-device SocketDevice fd 'inout 'socket server.dev.domain)
                 server.objects? peer)))

(defmethod {accept listening-socket} accept-stream)

(def (peer-address! (socket : datagram-socket) peer)
  (set! socket.objects? (Address? peer))
  (socket-address (resolve-address peer)))

(defmethod {recvfrom datagram-socket}
  (lambda (self peer bytes start end flags)
    (let* ((sender (make-socket-address))
           (count (receive self bytes start end flags (sockaddr-bytes sender))))
      (set-box! peer (presented self sender))
      count)))

(defmethod {sendto datagram-socket}
  (lambda (self peer bytes start end flags)
    (send self bytes start end flags (sockaddr-bytes (peer-address! self peer)))))

(defmethod {connect datagram-socket}
  (lambda (self peer)
    (let (address (peer-address! self peer))
      (socket-connect self.dev address)
      (set! self.peer address))))
