;; Addresses as text that starts with their domain, as in "inet4:127.0.0.1:80".
(import :std/string/stringer ./ip ./types)
(export address->string inet-address->string ip4-address->string ip6-address->string)

;; Its domain, a colon, and its text.
(def (address->string address) => :string
  (cond ((IP4Address? address) (string-append "ip4:" (ip-address->string address)))
        ((IP6Address? address) (string-append "ip6:" (ip-address->string address)))
        (else (string-append (symbol->string (Address-domain address)) ":" (to-string address)))))
