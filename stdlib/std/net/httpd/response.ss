;; A response, as a handler writes it.
;; For the library's own use.
(import :std/error :std/io/interface :std/io/buffers/output :std/io/buffers/input
        (only-in :std/srfi/19 current-date date->string)
        ../http/fields ../http/writing ./request ./status)
(export (struct-out http-response) open-response write-head! http-response-write http-response-begin
        http-response-chunk http-response-end http-response-force-output
        http-response-timeout-set! http-response-upgrade! http-response-write-condition)

;; What a handler answers through.
;;
;; `request` is #f for one that could not be read. `state` is `new`, `done`, `upgraded`, or how the
;; body is being sent: `chunked`, `plain` or `omitted`. `retimed?` is set with the socket's timeout.
(defstruct http-response ((link : connection) (request :? http-request) state close? retimed?)
  final: #t print: (state))

(def (old-client? (req :? http-request)) (and req (string=? req.proto "HTTP/1.0")))

(def (open-response link (req :? http-request)) => http-response
  (http-response link req 'new
                 (cond ((not req))
                       ((old-client? req) (not (header-has? req.headers "Connection" "keep-alive")))
                       (else (header-has? req.headers "Connection" "close")))
                 #f))

;; A second since 1970, and its text.
(def latest-date '(0.0 . ""))

(def (date-text) => :string
  (let (now (flfloor (current-second)))
    (unless (fl= now (car latest-date))
      (set! latest-date (cons now (date->string (current-date 0) "~a, ~d ~b ~Y ~H:~M:~S GMT"))))
    (: (cdr latest-date) :string)))

(def (check-state (res : http-response) states)
  (unless (memq res.state states)
    (raise-context-error http-response
                         (if (eq? res.state 'new)
                           "the response has not begun"
                           "the response has been written already"))))

(def (put-status! (res : http-response) status)
  (let (out res.link.out)
    (put-text! out "HTTP/1.1 ")
    (put-text! out (number->string status))
    (put-byte! out (char->integer #\space))
    (put-line! out (status-text status))))

;; Writes the status and the headers, for a body of `size` bytes, or for #f of any size, and sets
;; the state. Nothing is written if an argument is bad.
(def (write-head! (res : http-response) (status :~ (in-range? 100 1000) : :fixnum) given size)
  (check-state res '(new))
  (using ((req res.request :? http-request) (out res.link.out : byte-output))
    (let* ((headers (checked-headers given))
           (bodiless? (or (fx< status 200) (fx= status 204) (fx= status 304)))
           (head? (and req (eq? req.method 'HEAD)))
           (stated (and head? (eq? size 0) (header-value headers "Content-Length"))))
      (set! res.state (cond ((or bodiless? head?) 'omitted)
                            ((or size (old-client? req)) 'plain)
                            (else 'chunked)))
      (when (or (and req (or req.waiting? req.failure)) (fx< status 200)
                (and (not size) (old-client? req)) (header-has? headers "Connection" "close"))
        (set! res.close? #t))
      (when req (set! req.waiting? #f))
      (put-status! res status)
      (unless (header-value headers "Date") (put-header! out "Date" (date-text)))
      (cond (bodiless? (void))
            (size (put-header! out "Content-Length" (or stated (number->string size))))
            ((not (old-client? req)) (put-header! out "Transfer-Encoding" "chunked")))
      (cond (res.close? (put-header! out "Connection" "close"))
            ((old-client? req) (put-header! out "Connection" "keep-alive")))
      (put-headers! out (without-headers headers (cons "Connection" framing-headers))))))

;; A whole response. The body is a string, a u8vector or #f.
(def (http-response-write (res : http-response) status headers body) => :void
  (write-head! res status headers (body-size body))
  (when (eq? res.state 'plain) (put-body! res.link.out body))
  (http-response-end res))

;; Starts a response whose body follows in chunks.
(def (http-response-begin (res : http-response) status headers) => :void
  (write-head! res status headers #f))

(def sending-states '(chunked plain omitted))

;; Sends a string or a u8vector as the next part of the body.
(def (http-response-chunk (res : http-response) chunk (start : :fixnum := 0) (end :? :fixnum := #f))
  => :void
  (check-state res sending-states)
  (let (data (if (string? chunk)
               (string->utf8 chunk start (or end (string-length chunk)))
               (subu8vector chunk start (or end (u8vector-length chunk)))))
    (case res.state
      ((chunked) (put-chunk! res.link.out data))
      ((plain) (put-body! res.link.out data)))))

;; Ends a response that `http-response-begin` has started.
(def (http-response-end (res : http-response)) => :void
  (check-state res sending-states)
  (when (eq? res.state 'chunked) (put-last-chunk! res.link.out))
  (flush! res.link.out)
  (set! res.state 'done))

;; Sends the chunks that have been written so far.
(def (http-response-force-output (res : http-response)) => :void (flush! res.link.out))

;; How long each write of this response may wait.
(def (http-response-timeout-set! (res : http-response) timeout) => :void
  (res.link.socket.set-output-timeout! timeout)
  (set! res.retimed? #t))

;; Switches protocols. Gives the socket, which has no input timeout, and its reader and writer. The
;; connection ends when the handler returns.
(def (http-response-upgrade! (res : http-response) given)
  (check-state res '(new))
  (let (headers (checked-headers given))
    (http-request-body res.request)
    (set! res.state 'upgraded)
    (put-status! res 101)
    (put-headers! res.link.out
                  (cons '("Connection" . "Upgrade") (without-headers headers '("Connection"))))
    (flush! res.link.out)
    (set-deadline! res.link #f)
    (values res.link.socket (BufferedReader res.link.in) (BufferedWriter res.link.out))))

;; Answers with a status such as `Not-Found`, and its text.
(def (http-response-write-condition (res : http-response) (condition : http-condition)) => :void
  (http-response-write res condition.code '(("Content-Type" . "text/plain")) condition.message))
