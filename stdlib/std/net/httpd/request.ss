;; A request, as a handler sees it.
;; For the library's own use.
(import :std/error :std/io/interface :std/io/buffers/input :std/io/buffers/output
        ../uri ../http/fields ../http/reading ../http/writing ./settings)
(export (struct-out connection http-request) read-request http-request-body body-pending?
        set-deadline! failure-status)

(defstruct connection ((socket : StreamSocket) (in : byte-input) (out : byte-output) client)
  final: #t)

;; A request, as a handler gets it.
;;
;; `framing` is #f once the body has been read to `content`. `waiting?` says that the client holds
;; the body back until it is asked. `failure` is what reading the body has raised.
;; `timeout` is how long that may take.
(defstruct http-request ((link : connection) client method url path params proto headers host
                         timeout framing waiting? content failure)
  final: #t print: (method url))

;; One deadline covers a whole head or body, however slowly it trickles in.
(def (set-deadline! (link : connection) timeout)
  (link.socket.set-input-timeout!
   (if (real? timeout) (seconds->time (+ (current-second) timeout)) timeout)))

;; The status that answers a failure to read a request.
(def (failure-status failure)
  (cond ((HTTPError? failure) (HTTPError-status failure))
        ((timeout-error? failure) 408)
        (else 400)))

(def methods
  (map (lambda (method) (cons (symbol->string method) method))
       '(GET POST PUT DELETE HEAD OPTIONS PATCH TRACE CONNECT)))

;; Others stay strings, so that no client fills the table of symbols.
(def (method-named name)
  (let (entry (assoc name methods)) (if entry (cdr entry) name)))

;; Whether it has the segment `..`, even once it is decoded.
(def (climbs? (path : :string))
  (let (plain (or (and (string-index path #\%) (ignore-errors (uri-decode path))) path))
    (and (string-contains plain "..") (member ".." (string-split plain #\/)))))

;; Gives the host of a whole URL or else #f, the path, and the query or #f.
(def (split-target (target : :string))
  (let* ((mark (string-index target #\?))
         (query (and mark (substring target (fx+ mark 1) (string-length target))))
         (front (if mark (substring target 0 mark) target)))
    (cond ((or (eq? (string-ref target 0) #\/) (string=? target "*")) (values #f front query))
          ((or (string-prefix-ci? "http://" front) (string-prefix-ci? "https://" front))
           (let* ((start (fx+ (string-index front #\/) 2)) (slash (string-index front #\/ start)))
             (values (substring front start (or slash (string-length front)))
                     (if slash (substring front slash (string-length front)) "/")
                     query)))
          (else (refuse 400 "malformed target")))))

(def (read-request (link : connection)) => http-request
  (let*-values (((method target version) (read-request-line link.in request-limits))
                ((headers) (read-headers link.in request-limits))
                ((host path query) (split-target target))
                ((hosts) (header-values headers "Host"))
                ((framing) (body-framing version headers)))
    (when (fx> (length hosts) 1) (refuse 400 "more than one Host"))
    (when (climbs? path) (refuse 400 "the path has the segment .."))
    (when (and (fixnum? framing) (fx> framing (limits-body request-limits)))
      (refuse 413 "the HTTP body is too large"))
    (http-request link link.client (method-named method) target path query version headers
                  (or host (and (pair? hosts) (car hosts))) (request-timeout) framing
                  (and framing (not (eq? framing 0)) (string=? version "HTTP/1.1")
                       (header-has? headers "Expect" "100-continue"))
                  #f #f)))

(def (body-pending? (req : http-request)) (and req.framing (not (eq? req.framing 0))))

;; The same u8vector at each call, or #f for a request without a body.
(def (http-request-body (req : http-request))
  (when req.failure (raise req.failure))
  (when req.framing
    (try (when req.waiting?
           (set! req.waiting? #f)
           (put-text! req.link.out "HTTP/1.1 100 Continue\r\n\r\n")
           (flush! req.link.out))
         (set-deadline! req.link req.timeout)
         (set! req.content (read-body req.link.in req.framing request-limits))
         (set! req.framing #f)
         (catch (failure)
           (set! req.failure failure)
           (raise failure))))
  req.content)
