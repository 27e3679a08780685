;; Serves the requests of one connection, in turn.
;; For the library's own use.
(import :std/error :std/io/interface :std/io/buffers/input :std/io/buffers/output :std/os/error
        ../http/writing ./request ./response ./settings ./status)
(export serve-connection condition-handler report-failure peer-failure?)

;; How long a connection that is about to close waits for the client to stop sending.
(def linger-seconds 2)

(def (peer-failure? failure) (or (io-error? failure) (os-error? failure) (timeout-error? failure)))

(def (report-failure subject failure)
  (write-string (call-with-output-string
                 (lambda (port)
                   (write-string (string-append "*** Failed to serve " subject "\n") port)
                   (display-exception failure port)))
                (current-error-port)))

(def (answer-status! res status)
  (http-response-write-condition res (http-condition status (status-text status))))

;; A client that breaks off or misbehaves is no fault of the program's, and is not reported.
(def (answer-failure! (req : http-request) (res : http-response) failure)
  (let (begun? (not (eq? res.state 'new)))
    (unless (or (and req.failure (eq? failure req.failure)) (and begun? (peer-failure? failure)))
      (report-failure (string-append (as-string req.method) " " (object->string req.path)) failure))
    (set! res.close? #t)
    (unless begun? (answer-status! res (if req.failure (failure-status req.failure) 500)))))

;; A handler that answers with the condition that `handler` raises, such as `Not-Found`.
(def (condition-handler (handler : :procedure)) => :procedure
  (lambda (req (res : http-response))
    (try (handler req res)
         (catch (http-condition? condition) (http-response-write-condition res condition)))))

;; Closing a socket with unread input resets it, and the client may then lose the response.
(def (linger! (link : connection))
  (link.socket.shutdown 'out)
  (set-deadline! link linger-seconds)
  (while (fill-input! link.in) (set! link.in.position link.in.limit)))

;; Tells whether the connection can take another request.
(def (serve-request (link : connection) (req : http-request) find-handler log)
  (using (res (open-response link req) : http-response)
    (try (when log (log req))
         (cond ((find-handler req.host req.path) => (lambda (handler) (handler req res)))
               (else (http-response-write res (if (equal? req.path "*") 200 404) [] #f)))
         (when (eq? res.state 'new) (error "the handler has written no response"))
         (catch (failure) (answer-failure! req res failure)))
    (when res.retimed? (link.socket.set-output-timeout! (response-timeout)))
    (cond ((and (eq? res.state 'done) (not res.close?))
           (http-request-body req)
           #t)
          (else (flush! link.out)
                (when (or (body-pending? req) (fx< link.in.position link.in.limit)) (linger! link))
                #f))))

;; Gives #f after answering one that is malformed.
(def (next-request (link : connection))
  (try (read-request link)
       (catch (peer-failure? failure)
         (answer-status! (open-response link #f) (failure-status failure))
         (linger! link)
         #f)))

;; Raises if the connection fails or stays idle. The caller closes the socket.
(def (serve-connection (socket : StreamSocket) find-handler log)
  (using (link (connection socket (open-input-buffer #u8() (socket.reader) (input-buffer-size))
                           (open-output-buffer #u8() (socket.writer) (output-buffer-size))
                           (socket.peer-address))
               : connection)
    (socket.set-output-timeout! (response-timeout))
    (let next ()
      (set-deadline! link (request-timeout))
      (when (fill-input! link.in)
        (let (req (next-request link))
          (when (and req (serve-request link req find-handler log)) (next)))))))
