;; The names of hosts, services, protocols and networks. An IP address is a u8vector of 4 bytes or a
;; u16vector of 8 words.
prelude: :gerbil/core/base
(import ./folds ./lists ./numeric-vectors (only-in ./ports read-all))
(export (rename: find-host host-info) host-info? host-info-name host-info-aliases
        host-info-addresses
        (rename: find-service service-info) service-info? service-info-name service-info-aliases
        service-info-port-number service-info-protocol
        (rename: find-protocol protocol-info) protocol-info? protocol-info-name
        protocol-info-aliases protocol-info-number
        (rename: find-network network-info) network-info? network-info-name network-info-aliases
        network-info-number
        socket-info? socket-info-family socket-info-port-number socket-info-address socket-info::t
        (rename: socket-info :socket-info)
        address-infos address-info? address-info-family address-info-socket-type
        address-info-protocol address-info-socket-info address-info::t
        (rename: address-info :address-info)
        %ip-addresses %socket-info %checked-status)

(defstruct host-info (name aliases addresses) final: #t print: #t)
(defstruct service-info (name aliases port-number protocol) final: #t print: #t)
(defstruct protocol-info (name aliases number) final: #t print: #t)
(defstruct network-info (name aliases number) final: #t print: #t)
(defstruct socket-info (family port-number address) final: #t print: #t system: #t)
(defstruct address-info (family socket-type protocol socket-info) final: #t print: #t system: #t)

;; The entry of a service, by its name or port.
(def (find-service key (protocol :? :string := #f))
  (apply make-service-info (%find-network-name 0 key protocol)))

;; The entry of a protocol, by its name or number.
(def (find-protocol key) (apply make-protocol-info (%find-network-name 1 key #f)))

;; The entry of a network, by its name or number.
(def (find-network key) (apply make-network-info (%find-network-name 2 key #f)))

;; A negative status is an errno.
(def (%checked-status status action culprit)
  (if (and (%fixnum? status) (< status 0)) (%fail-for-errno action (- status) culprit) status))

(def (look-up name)
  (let ((lines (call-with-port (%os-port (%checked-status (%os-look-up name) "look up" name)
                                         #f name)
                               (lambda (port) (read-all port read-line)))))
    (or (and (pair? lines) (not (eq? (string-ref (car lines) 0) #\!))
             (filter-map (lambda (line) (%os-parse-ip line)) lines))
        (%fail "cannot look up the host:"
               (cons name (map (lambda (line) (substring line 1 (string-length line))) lines))))))

;; The addresses of a host, each as 4 or 16 bytes.
(def (%ip-addresses host)
  (cond ((string? host) (cond ((%os-parse-ip host) => list) (else (look-up host))))
        ((and (bytevector? host) (= (bytevector-length host) 4)) (list host))
        ((and (u16vector? host) (= (u16vector-length host) 8))
         (list (apply bytevector (foldr (lambda (word rest)
                                          (cons* (quotient word 256) (remainder word 256) rest))
                                        '() (u16vector->list host)))))
        (else (%fail "expected a host name or an IP address, but got" (list host)))))

(def (is-short? bytes) (= (bytevector-length bytes) 4))

(def (shown-address bytes)
  (if (is-short? bytes)
      bytes
      (list->u16vector (map (lambda (i)
                              (+ (* 256 (bytevector-u8-ref bytes i))
                                 (bytevector-u8-ref bytes (+ i 1))))
                            (iota 8 0 2)))))

(def (%socket-info bytes port-number)
  (make-socket-info (if (is-short? bytes) 'INET 'INET6) port-number (shown-address bytes)))

;; The name and the addresses of a host.
(def (find-host host)
  (let ((addresses (%ip-addresses host)))
    (make-host-info (if (string? host) host (%os-format-ip (car addresses)))
                    '()
                    (map shown-address (let ((short (filter is-short? addresses)))
                                         (if (null? short) addresses short))))))

;; The ways to reach a service of a host, as a list of `address-info`.
(def (address-infos host: (host "localhost") service: (service "0") family: (family #f)
                    socket-type: (socket-type #f) protocol: (protocol #f))
  (def (allows? wanted v) (or (not wanted) (eq? wanted v)))
  (def port-number
    (or (string->number service) (service-info-port-number (find-service service))))
  (def (infos-of bytes)
    (let ((socket (%socket-info bytes port-number)))
      (filter-map (lambda (type carrier)
                    (and (allows? family (socket-info-family socket))
                         (allows? socket-type type) (allows? protocol carrier)
                         (make-address-info (socket-info-family socket) type carrier socket)))
                  '(STREAM DGRAM) '(TCP UDP))))
  (concatenate (map infos-of (%ip-addresses host))))
