;; Addresses as objects. An IP address is a u8vector here too, and not an `Address`.
(import :std/error ./ip)
(export (struct-out Address NullAddress EndpointAddress InetAddress UnixAddress DNSAddress)
        IPAddress? IP4Address? IP6Address? (rename: ip4-address IP4Address)
        (rename: ip6-address IP6Address) (rename: ip-address IPAddress-bytes)
        (rename: ip4-address IP4Address-bytes) (rename: ip6-address IP6Address-bytes)
        inaddr-any4 inaddr-any6 localhost4 localhost6 address->plain plain->address
        inet-address->string)

;; Whether it is a u8vector of 4 or 16 bytes.
(def (IPAddress? v) (and (u8vector? v) (ip-address? v)))
;; Whether it is a u8vector of 4 bytes.
(def (IP4Address? v) (and (u8vector? v) (ip4-address? v)))
;; Whether it is a u8vector of 16 bytes.
(def (IP6Address? v) (and (u8vector? v) (ip6-address? v)))

(defstruct Address ((domain : :symbol)) transparent: #t)
(defstruct (NullAddress Address) () transparent: #t constructor: :init! final: #t)
;; What a socket can be bound or connected to.
(defstruct (EndpointAddress Address) () transparent: #t)
(defstruct (InetAddress EndpointAddress) ((net : :u8vector) (port : :fixnum))
  transparent: #t constructor: :init! final: #t)
(defstruct (UnixAddress EndpointAddress) ((path : :string))
  transparent: #t constructor: :init! final: #t)
(defstruct (DNSAddress Address) ((host : :string) (port : :fixnum))
  transparent: #t constructor: :init! final: #t)

(defmethod {:init! NullAddress} (lambda (self) (set! self.domain 'null)))

(defmethod {:init! InetAddress}
  (lambda (self ip (port :~ port-number?))
    (set! self.net (ip-address ip))
    (set! self.port port)
    (set! self.domain (if (ip4-address? self.net) 'inet4 'inet6))))

(defmethod {:init! UnixAddress}
  (lambda (self path)
    (set! self.path path)
    (set! self.domain 'unix)))

(defmethod {:init! DNSAddress}
  (lambda (self host port)
    (check-argument (inet-address? (cons host port)) "a host and a port" host)
    (set! self.host host)
    (set! self.port port)
    (set! self.domain 'dns)))

;; An object as a pair of a host and a port, or as a path. Any other value stays as it is.
(def (address->plain address)
  (match address
    ((InetAddress _ ip port) (cons ip port))
    ((DNSAddress _ host port) (cons host port))
    ((UnixAddress _ path) path)
    (else address)))

;; The reverse, for an endpoint or #f.
(def (plain->address plain) => Address
  (match plain
    ([ip . port] (InetAddress ip port))
    (#f (NullAddress))
    (path (UnixAddress path))))

;; A host and a port, as "host:port".
(def (inet-address->string address) => :string
  (with ([host . port] (inet-address (address->plain address)))
    (string-append (if (string? host) host (ip-address->string host)) ":" (number->string port))))

(defmethod {to-string InetAddress} inet-address->string)
(defmethod {to-string DNSAddress} inet-address->string)
(defmethod {to-string UnixAddress} UnixAddress-path)
(defmethod {to-string NullAddress} (lambda (self) ""))
