;; The reverse of `address->string`.
(import :std/error ./ip ./types)
(export string->address string->ip4-address string->ip6-address)

;; The address that text such as "inet4:127.0.0.1:80" or "unix:PATH" stands for.
(def (string->address (text : :string))
  (def colon (string-index text #\:))
  (def rest (and colon (substring text (fx+ colon 1) (string-length text))))
  (def (with-port make check-host)
    (with ([host . port] (inet-address rest))
      (make (check-host host) port)))
  (case (and colon (substring text 0 colon))
    (("ip4") (ip4-address rest))
    (("ip6") (ip6-address rest))
    (("inet4") (with-port make-InetAddress ip4-address))
    (("inet6") (with-port make-InetAddress ip6-address))
    (("dns") (with-port make-DNSAddress
                        (lambda (host) (if (string? host) host (ip-address->string host)))))
    (("unix") (UnixAddress rest))
    (("null") (NullAddress))
    (else (raise-bad-argument string->address
                              "ip4:, ip6:, inet4:, inet6:, dns: or unix:, and an address" text))))
