;; Gambit's ports for TCP. Each takes a port number, "HOST:PORT", or a list of settings.
prelude: :gerbil/core/base
(import (only-in ./exceptions with-catch raise) ./hosts ./lists ./object-ports ./ports ./scheduler
        ./strings)
(export open-tcp-client open-tcp-server tcp-server-socket-info tcp-client-peer-socket-info
        tcp-client-local-socket-info
        (rename: tcp-client-local-socket-info tcp-client-self-socket-info))

(def (is-errno? status name) (eq? status (- (%os-constant name))))

(def (tcp-settings given address-key port-key)
  (%settings (if (number? given) (list port-key given) given) address-key))

;; The socket addresses that a host and a port stand for. The host may end in a port of its own.
(def (endpoints host port-number)
  (let* ((colon (and (string? host) (not (%os-parse-ip host)) (string-rindex host #\:)))
         (number (if colon (string->number (substring host (+ colon 1) (string-length host)))
                     port-number))
         (name (cond ((not colon) host)
                     ((string-prefix? "[" host) (substring host 1 (max 1 (- colon 1))))
                     (else (substring host 0 colon)))))
    (unless (and (%fixnum? number) (<= 0 number 65535))
      (%fail "expected a port number with the address" (list host)))
    (map (lambda (ip) (%os-address ip number))
         (%ip-addresses (cond ((equal? name "") "127.0.0.1")
                              ((equal? name "*") "0.0.0.0")
                              (else name))))))

(def (name-of endpoint)
  (let ((parts (%os-address-parts endpoint)))
    (string-append (%os-format-ip (car parts)) ":" (number->string (cdr parts)))))

(def (new-socket endpoint)
  (%checked-status (%os-socket (%os-address-family endpoint) (%os-constant 'SOCK_STREAM) 0)
                   "open" (name-of endpoint)))

(def (turn-on! port level option)
  (%checked-status (%os-set-option port (%os-constant level) (%os-constant option) 1)
                   "configure" port))

;; Closes the port unless `prepare` returns.
(def (prepared port prepare)
  (with-catch (lambda (raised) (close-port port) (raise raised))
              (lambda () (prepare port) port)))

(def (configure! port settings)
  (when (pgetq keep-alive: settings) (turn-on! port 'SOL_SOCKET 'SO_KEEPALIVE))
  (unless (pgetq coalesce: settings #t) (turn-on! port 'IPPROTO_TCP 'TCP_NODELAY))
  (%configured port settings))

(def (bind! port endpoint) (%checked-status (%os-bind port endpoint) "bind to" (name-of endpoint)))

;; A socket that has neither a peer nor an error is still on its way.
(def (connect! port endpoint)
  (def (checked status) (%checked-status status "connect to" (name-of endpoint)))
  (let ((status (%os-connect port endpoint)))
    (unless (is-errno? status 'EINPROGRESS) (checked status)))
  (let await ()
    (%await-port port #t +inf.0)
    (checked (- (unbox (checked (%os-get-option port (%os-constant 'SOL_SOCKET)
                                                (%os-constant 'SO_ERROR))))))
    (when (is-errno? (%os-socket-name port (blank-address) #t) 'ENOTCONN) (await))))

;; Connects, and gives a port for both directions.
(def (open-tcp-client given)
  (def settings (tcp-settings given address: port-number:))
  (def (connect endpoint)
    (prepared (%socket-port (new-socket endpoint) (name-of endpoint))
              (lambda (port)
                (when (or (pgetq local-address: settings) (pgetq local-port-number: settings))
                  (bind! port (car (endpoints (pgetq local-address: settings "*")
                                              (pgetq local-port-number: settings 0)))))
                (configure! port settings)
                (connect! port endpoint))))
  (let try ((rest (endpoints (pgetq address: settings (pgetq server-address: settings ""))
                             (pgetq port-number: settings))))
    (if (null? (cdr rest))
        (connect (car rest))
        (with-catch (lambda (raised) (try (cdr rest))) (lambda () (connect (car rest)))))))

;; Gives #f if the port's timeout ends the wait.
(def (await-client server)
  (let ((timeout (%port-timeout server)))
    (or (%await-port server #f (if (pair? timeout) (car timeout) +inf.0))
        ((cdr timeout)))))

(def (accept server settings)
  (let* ((peer (blank-address)) (status (%os-accept server peer)))
    (cond ((not (is-errno? status 'EAGAIN))
           (prepared (%socket-port (%checked-status status "accept on" server) (name-of peer))
                     (lambda (port) (configure! port settings))))
          ((await-client server) (accept server settings))
          (else (eof-object)))))

;; Listens, and gives a port from which `read` takes the next connection.
(def (open-tcp-server given)
  (let* ((settings (tcp-settings given local-address: local-port-number:))
         (endpoint (car (endpoints (pgetq local-address: settings
                                          (pgetq server-address: settings ""))
                                   (pgetq local-port-number: settings
                                          (pgetq port-number: settings))))))
    (prepared (%os-own (new-socket endpoint) (name-of endpoint))
              (lambda (server)
                (when (pgetq reuse-address: settings #t)
                  (turn-on! server 'SOL_SOCKET 'SO_REUSEADDR))
                (bind! server endpoint)
                (%checked-status (%os-listen server (pgetq backlog: settings 128))
                                 "listen on" server)
                (%make-object-port server (lambda () (accept server settings)) 'tcp-server
                                   (lambda () (await-client server)) #f)))))

(def (blank-address) (%os-address (%os-constant 'AF_INET) 0))

(def (info-of port of-peer?)
  (let ((address (blank-address)))
    (%checked-status (%os-socket-name port address of-peer?) "find the address of" port)
    (let ((parts (%os-address-parts address)))
      (%socket-info (car parts) (cdr parts)))))

;; The address at which it listens, as a `socket-info`.
(def (tcp-server-socket-info (server : :port)) (info-of server #f))
;; The address of this end, as a `socket-info`.
(def (tcp-client-local-socket-info (port : :port)) (info-of port #f))
;; The address of the other end, as a `socket-info`.
(def (tcp-client-peer-socket-info (port : :port)) (info-of port #t))
