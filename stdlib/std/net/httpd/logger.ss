;; A log of requests, for the `request-logger:` of a server.
;; For the library's own use.
(import (only-in :std/net/address/resolver resolve->host) ./request)
(export make-request-logger)

(def (unused-name path)
  (let next ((number 1))
    (let (name (as-string path "." number))
      (if (file-exists? name) (next (+ number 1)) name))))

;; A procedure that logs each request to a file. Appends the time, the client, and the request's
;; line. A file that has reached `rotate:` bytes gets the suffix .1, or .2 and so on.
(def (make-request-logger (name : :string) rotate: (most :? :fixnum := (expt 2 22))) => :procedure
  (def path (path-expand name))
  (def (open) (open-output-file [path: path append: #t]))
  (create-directory* (path-directory path))
  (let ((port (open)) (size (file-size path)) (mutex (make-mutex 'request-logger)))
    (lambda ((req : http-request))
      (def line
        (string->utf8 (as-string (current-second) " "
                                 (if (pair? req.client) (resolve->host req.client) "-") " "
                                 req.method " " req.url " " req.proto "\n")))
      (with-lock mutex
        (lambda ()
          (when (and most (>= size most))
            (rename-file path (unused-name path))
            (close-port port)
            (set! port (open))
            (set! size 0))
          (write-u8vector line port)
          (force-output port)
          (set! size (+ size (u8vector-length line))))))))
