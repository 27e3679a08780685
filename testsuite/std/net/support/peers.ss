;; Servers and clients on loopback, for the suites of HTTP.
(import :std/io :std/net/httpd/plain)
(export #t)

(def any-port "127.0.0.1:0")
(def ((mentions part) text) (string-contains text part))

;; The lines, each with CR LF.
(def (lines . texts) (string-concatenate (map (cut string-append <> "\r\n") texts)))

(def (server-url server path (scheme "http"))
  (as-string scheme "://127.0.0.1:" (cdar (http-server-addresses server)) path))

;; A server with these pairs of a path and a handler. It writes its reports to `errors`.
(def (start-serving handlers errors . options)
  (parameterize ((current-error-port errors))
    (apply start-http-server! any-port
           mux: (make-recursive-static-http-mux (list->hash-table handlers))
           options)))

(def (connect-to server) => StreamSocket
  (using (socket (tcp-connect (car (http-server-addresses server))) : StreamSocket)
    (socket.set-input-timeout! 30)
    socket))

(def (send-text (socket : StreamSocket) data)
  (Writer-write (socket.writer) (if (string? data) (string->utf8 data) data)))

(def (read-rest (socket : StreamSocket))
  (begin0 (bytes->string (read-all-from-reader (socket.reader)) 'ISO-8859-1) (socket.close)))

;; All that the server answers to the text.
(def (converse server text)
  (let (socket (connect-to server))
    (send-text socket text)
    (StreamSocket-shutdown socket 'out)
    (read-rest socket)))

;; Calls `client` with the URL of a server that reads one head, and answers with what `reply` is or
;; makes of the head's lines.
(def (with-canned-server reply client)
  (using (listener (tcp-listen any-port) : ServerSocket)
    (def (serve)
      (using ((socket (listener.accept) : StreamSocket)
              (in (open-buffered-reader (socket.reader)) : BufferedReader))
        (let next ((head []))
          (let (line (in.read-line '(#\return #\newline)))
            (if (string-empty? line)
              (send-text socket (if (procedure? reply) (reply (reverse head)) reply))
              (next (cons line head)))))
        (socket.close)))
    (spawn with-catch void serve)
    (unwind-protect (client (as-string "http://127.0.0.1:" (cdr (listener.address)) "/"))
                    (listener.close))))

(def (start-program folder path . arguments)
  (open-process [path: path arguments: arguments directory: folder stderr-redirection: #t]))

;; Its output, or its status if it fails.
(def (run-program folder path . arguments)
  (let* ((process (apply start-program folder path arguments))
         (output (begin (close-output-port process) (read-line process #f)))
         (status (quotient (process-status process) 256)))
    (close-port process)
    (if (= status 0) output status)))

(def (curl folder . arguments)
  (apply run-program folder "curl" "--disable" "--silent" "--noproxy" "*" "--max-time" "30"
         arguments))
