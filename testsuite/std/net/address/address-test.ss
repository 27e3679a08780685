(import :std/test :std/error :std/net/address :std/string/stringer)
(export address-test)

(defrule (check-refused f input ...)
  (begin (check-exception (f input) contract-violation-error?) ...))

(def address-test
  (test-suite "network addresses"
    (test-case "IP addresses"
      (check (ip-address "10.0.255.1") => #u8(10 0 255 1))
      (check (ip6-address->string (string->ip6-address "FE80:0:0:0:0:0:0:0A")) => "fe80::a")
      (check (map ip4-address? [localhost4 "127.0.0.1" localhost6 "localhost" 4])
             => [#t #t #f #f #f])
      (check-refused string->ip4-address "1.2.3" "1.2.3.256" "1.2.3.4 " "1.2.3.4\x0;" "::1" "")
      (check-refused string->ip6-address "1::2::3" "12345::" "1.2.3.4"))
    (test-case "pairs"
      (check (inet-address "127.0.0.1:80") => (cons localhost4 80))
      (check (inet-address "[::1]:80") => (inet-address "::1:80"))
      (check (inet-address '("localhost" . 0)) => '("localhost" . 0))
      (check (inet-address->string (cons localhost4 443)) => "127.0.0.1:443")
      (check (map resolved-address? [(cons localhost6 1) '("127.0.0.1" . 1)]) => [#t #f])
      (check-refused inet-address "host" "host:" ":80" "host:65536" "host:-1" "host:1e3" "a b:1"
                     "[:1" '("host" . "80")))
    (test-case "objects"
      (for-each (lambda (text) (check (address->string (string->address text)) => text))
                ["ip4:1.2.3.4" "ip6:::1" "inet4:1.2.3.4:5" "inet6:fe80::1:5" "dns:localhost:5"
                 "unix:/a:b"])
      (check (string->address "inet4:127.0.0.1:5") => (InetAddress localhost4 5))
      (check (to-string (DNSAddress "localhost" 5)) => "localhost:5")
      (check-refused string->address "" "tcp:a:1" "inet4:::1:5" "inet4:localhost:5" "dns:localhost")
      (check-refused (cut InetAddress localhost4 <>) -1 65536))
    (test-case "numeric addresses need no lookup"
      (check (resolve-address "127.0.0.1:5") => (cons localhost4 5))
      (check (resolve->endpoint (UnixAddress "/a")) => (UnixAddress "/a"))
      (check (resolve->host (InetAddress localhost6 5)) => "::1"))
    (test-case "names, from several threads"
      (check (map thread-join! (map (lambda (port) (spawn resolve-address (cons "localhost" port)))
                                    (iota 4)))
             => (map (cut cons localhost4 <>) (iota 4)))
      (check (resolve->endpoint (DNSAddress "localhost" 5)) => (InetAddress localhost4 5))
      (check (resolve->host (DNSAddress "localhost" 5)) => "localhost"))))
