;; Gambit's TCP ports and ports of objects.
(import :std/test)
(export network-test)

(def (number-of server) (socket-info-port-number (tcp-server-socket-info server)))

(def network-test
  (test-suite "TCP and object ports"
    (test-case "a client and a server talk, and each direction ends by itself"
      (let* ((server (open-tcp-server 0))
             (echo (spawn (lambda ()
                            (call-with-port (read server)
                              (lambda (peer)
                                (write (string-length (read-line peer #f)) peer)
                                (tcp-client-peer-socket-info peer))))))
             (client (open-tcp-client (string-append "127.0.0.1:"
                                                     (number->string (number-of server))))))
        (check server ? tcp-server-port?)
        (write-string (make-string 3000000 #\x) client)
        (close-output-port client)
        (check (read-all client) => '(3000000))
        (check (socket-info-port-number (thread-join! echo))
               => (socket-info-port-number (tcp-client-local-socket-info client)))
        (check (socket-info-address (tcp-server-socket-info server)) => '#u8(127 0 0 1))
        (for-each close-port [client server])))

    (test-case "settings"
      (let* ((server (open-tcp-server [local-address: '#u8(127 0 0 1) local-port-number: 0
                                       eol-encoding: 'cr-lf]))
             (client (open-tcp-client [port-number: (number-of server) coalesce: #f])))
        (call-with-port (read server) (cut write-string "a\n" <>))
        (check (read-line client) => "a\r")
        (input-port-timeout-set! server 0.001)
        (check (read server) ? eof-object?)
        (check-exception (open-tcp-server (number-of server)) os-exception?)
        (for-each close-port [client server])))

    (test-case "failures"
      ;; The local end of a connection keeps its port, and does not listen.
      (let* ((server (open-tcp-server 0))
             (client (open-tcp-client [port-number: (number-of server) local-address: ""]))
             (deaf (socket-info-port-number (tcp-client-local-socket-info client))))
        (check-exception (open-tcp-client deaf) os-exception?)
        (for-each close-port [client server])
        (check-exception (read server) os-exception?))
      (check-exception (open-tcp-server "127.0.0.1") exception?)
      (check-exception (open-tcp-server 70000) exception?))

    (test-case "addresses"
      (check (host-info-addresses (host-info "127.0.0.1")) => '(#u8(127 0 0 1)))
      (check (host-info-name (host-info '#u16(0 0 0 0 0 0 0 1))) => "::1")
      (let (infos (address-infos host: "::1" service: "8" protocol: 'TCP))
        (check (map address-info-family infos) => '(INET6))
        (check (socket-info-address (address-info-socket-info (car infos)))
               => '#u16(0 0 0 0 0 0 0 1)))
      (check-exception (protocol-info "no such protocol") exception?))

    (test-case "vector ports"
      (check (with-output-to-vector (lambda () (write 'a) (write car))) => (vector 'a car))
      (check (call-with-input-vector '#(1 #f) read-all) => '(1 #f))
      (let (port (open-vector '#(1)))
        (write 2 port)
        (check (get-output-vector port) => '#(1 2))
        (spawn write 3 port)
        (check (read port) => 3)
        (close-output-port port)
        (check (read port) ? eof-object?)
        (check-exception (write 4 port) exception?))
      (let-values (((near far) (open-vector-pipe)))
        (spawn (lambda () (write (+ 1 (read far)) far)))
        (write 1 near)
        (check (read near) => 2)
        (check near ? vector-port?)))

    (test-case "a directory port"
      (check (read-all (open-directory "/")) => (directory-files "/")))))
