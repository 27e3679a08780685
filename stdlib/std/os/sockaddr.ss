;; Addresses in the form that the system takes.
(import (only-in :jird/gerbil %os-address %os-address-family %os-address-parts)
        :std/error :std/net/address/ip :std/net/address/types ./constants)
(export sockaddr sockaddr-bytes (rename: sockaddr? socket-address?) make-socket-address
        make-socket-address-in make-socket-address-in6 make-socket-address-un socket-address
        socket-address-in socket-address-in6 socket-address-un socket-address-family
        socket-address->address socket-address->string)
(export-constants AF_UNSPEC AF_INET AF_INET6 AF_UNIX AF_LOCAL AF_NETLINK AF_PACKET AF_ALG
                  UNIX_MAX_PATH)

(defstruct sockaddr ((bytes : :u8vector)) final: #t equal: #t)

;; A blank address, for the system to fill.
(def (make-socket-address (family : :fixnum := AF_UNSPEC)) (sockaddr (%os-address family 0)))
;; A blank IPv4 address.
(def (make-socket-address-in) (make-socket-address AF_INET))
;; A blank IPv6 address.
(def (make-socket-address-in6) (make-socket-address AF_INET6))
;; A blank address of a Unix socket.
(def (make-socket-address-un) (make-socket-address AF_UNIX))

;; The address of an IPv4 host and a port.
(def (socket-address-in host port) (sockaddr (%os-address (ip4-address host) port)))

;; The address of an IPv6 host and a port.
(def (socket-address-in6 host port) (sockaddr (%os-address (ip6-address host) port)))

;; The address of a Unix socket.
(def (socket-address-un (path : :string)) (sockaddr (%os-address path 0)))

;; A string is a path unless it is "host:port". No name is looked up.
(def (socket-address address) => sockaddr
  (cond ((sockaddr? address) address)
        ((UnixAddress? address) (socket-address-un (UnixAddress-path address)))
        ((host-and-port (address->plain address))
         => (lambda (pair) (sockaddr (%os-address (ip-address (car pair)) (cdr pair)))))
        ((string? address) (socket-address-un address))
        (else (raise-bad-argument socket-address "an IP address and a port, or a path" address))))

;; Its family, such as AF_INET.
(def (socket-address-family (address : sockaddr)) => :fixnum (%os-address-family address.bytes))

;; A pair of an IP address and a port, a path, or #f for another family.
(def (socket-address->address (address : sockaddr)) (%os-address-parts address.bytes))

;; Its path, or its host and port as "host:port".
(def (socket-address->string address) => :string
  (let (plain (socket-address->address address))
    (if (string? plain) plain (inet-address->string plain))))
