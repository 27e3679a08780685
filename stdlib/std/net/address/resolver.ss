;; From names to addresses, through the system's resolver. Other threads run meanwhile.
(import (only-in :jird/gerbil %os-look-up %os-read)
        :std/error :std/os/device :std/os/error ./ip ./types)
(export (struct-out ResolverError) resolve-all resolve-address resolve->endpoint resolve->host)

(deferror-class (ResolverError IOError) ())

;; The whole answer comes in one piece of at most this size.
(def longest-answer 4096)

(def (look-up host timeout)
  (let* ((answer (make-u8vector longest-answer))
         (dev (make-device OSDevice (check-os-error (%os-look-up host) (resolve host)) 'in 'lookup))
         (size (unwind-protect
                (device-call 'resolve dev DIRECTION-IN timeout
                             (cut %os-read <> answer 0 longest-answer))
                (device-close dev)))
         (text (utf8->string answer 0 size))
         (found (map ip-address (filter ip-address? (string-split text #\newline)))))
    (when (null? found)
      (raise/context
       (ResolverError "cannot find the host"
                      irritants: (if (string-prefix? "!" text)
                                   [host (substring text 1 (string-length text))]
                                   [host]))))
    (append (filter ip4-address? found) (filter ip6-address? found))))

;; Each pair of an IP address and a port that an address of either API stands for, IPv4 first.
(def (resolve-all address (timeout #f)) => :list
  (with ([host . port] (inet-address (address->plain address)))
    (map (cut cons <> port) (if (string? host) (look-up host timeout) [host]))))

;; The first IP address of the host, in a pair with the port.
(def (resolve-address address) => :pair (: (car (resolve-all address)) :pair))

;; As `resolve-address`, as an object.
(def (resolve->endpoint address) => EndpointAddress
  (: (if (EndpointAddress? address) address (plain->address (resolve-address address)))
     EndpointAddress))

;; The host's name, or else its IP address as text.
(def (resolve->host address) => :string
  (let (host (car (inet-address (address->plain address))))
    (if (string? host) host (ip-address->string host))))
