;; A server is a thread that ends when it is stopped. Its group has a thread for each listener, and
;; one for each connection.
;; For the library's own use.
(import :std/error :std/io/interface :std/io/socket/api :std/os/error ./connection ./mux ./settings)
(export current-http-server define-starter stop-http-server! http-register-handler
        http-server-addresses)

;; The server that was started last, or #f.
(def current-http-server (make-parameter #f))

;; `sockets` has those of the connections as its keys. `stop` is locked until the server is to end.
(defstruct http-server ((mux : Mux) log listeners sockets stop) final: #t)

(def (server-of thread) => http-server
  (let (server (and (thread? thread) (thread-specific thread)))
    (if (http-server? server) server (raise-bad-argument httpd "an HTTP server" thread))))

;; `secure` makes of an accepted socket the one to serve.
(def (run-connection (server : http-server) accepted secure)
  (def (find-handler host path) (server.mux.get-handler host path))
  (try (let (socket (secure accepted (request-timeout)))
         (unwind-protect (serve-connection socket find-handler server.log) (Socket-close socket)))
       (catch (peer-failure? _) (void))
       (finally (hash-remove! server.sockets accepted))))

;; When descriptors run out, clients wait in the backlog until some are free.
(def (run-listener (server : http-server) (listener : ServerSocket) secure)
  (while #t
    (try (let (socket (listener.accept))
           (hash-put! server.sockets socket #t)
           (spawn/name 'http-connection run-connection server socket secure))
         (catch (os-error? _) (thread-sleep! .05)))))

(def (end-others!)
  (let (others (remq (current-thread) (thread-group->thread-list (current-thread-group))))
    (for-each thread-terminate! others)
    (when (pair? others) (end-others!))))

(def (run-server (server : http-server) securers)
  (parameterize ((current-http-server (current-thread)))
    (for-each (cut spawn/name 'http-listener run-listener server <> <>) server.listeners securers))
  (mutex-lock! server.stop #f #f)
  (end-others!)
  (for-each Socket-close (append server.listeners (hash-keys server.sockets))))

;; If one address fails, none stays open.
(def (listen-on addresses backlog options)
  (if (null? addresses)
    []
    (let (listener (stream-listen (car addresses) backlog: backlog sockopts: options))
      (cons listener
            (with-error (Socket-close listener) (listen-on (cdr addresses) backlog options))))))

;; Defines `start-http-server!`. For what follows `ssl:` and an address, `make-securer` gives a
;; procedure of an accepted socket and a timeout.
(defrule (define-starter name make-securer)
  ;; Starts a server on the addresses, and gives its thread.
  (def (name mux: (mux : Mux := (make-default-http-mux))
             backlog: (backlog : :fixnum := default-listen-backlog)
             sockopts: (options : :list := default-listen-sockopts)
             request-logger: (log :? :procedure := #f)
             . addresses)
    => :thread
    (start-server mux backlog options log addresses make-securer)))

(def (start-server mux backlog options log addresses make-securer) => :thread
  (def (secure? address) (and (pair? address) (eq? (car address) ssl:)))
  (def (securer address)
    (if (secure? address) (apply make-securer (cddr address)) (lambda (socket timeout) socket)))
  (def (place address) (if (secure? address) (cadr address) address))
  (let* ((securers (map securer addresses))
         (stop (make-mutex 'httpd))
         (server (http-server mux log (listen-on (map place addresses) backlog options)
                              (make-hash-table-eq) stop))
         (thread (make-thread (cut run-server server securers) 'httpd (make-thread-group 'httpd))))
    (mutex-lock! stop #f #f)
    (thread-specific-set! thread server)
    (current-http-server thread)
    (thread-start! thread)
    thread))

;; Ends its threads, those in the middle of a request too, and closes its sockets.
(def (stop-http-server! (thread (current-http-server))) => :void
  (when thread
    (mutex-unlock! (http-server-stop (server-of thread)))
    (thread-join! thread)
    (when (eq? thread (current-http-server)) (current-http-server #f))))

;; Has the server call `(handler request response)` for a path.
(def (http-register-handler thread (path : :string) (handler : :procedure) (host :? :string := #f))
  => :void
  (Mux-put-handler! (http-server-mux (server-of thread)) host path handler)
  (void))

;; Where it listens, with the ports that the system has picked for 0.
(def (http-server-addresses thread) => :list
  (map Socket-address (http-server-listeners (server-of thread))))
