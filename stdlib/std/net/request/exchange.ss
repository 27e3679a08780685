;; One request on a connection of its own.
;; For the library's own use.
(import :std/io/interface :std/io/socket/api :std/io/buffers/input :std/io/buffers/output
        :std/io/buffers/items :std/os/error ../http/fields ../http/writing ./response ./url)
(export http-connect exchange)

;; #f, or a procedure that opens a StreamSocket to a pair of a host and a port, as through a proxy.
(def http-connect (make-parameter #f))

(def (open-socket (place : url) deadline) => StreamSocket
  (StreamSocket (if (http-connect)
                  ((http-connect) place.address)
                  (tcp-connect place.address deadline))))

(cond-expand
  (jird-openssl
   (import :std/net/ssl (only-in :std/net/address/resolver resolve->host))
   (def (open-secure-socket (place : url) context deadline) => StreamSocket
     (let (context (or context (default-client-ssl-context)))
       (ssl-client-upgrade (open-socket place deadline) deadline
                           context: context host: (resolve->host place.address)))))
  (else
   (def (open-secure-socket place context deadline)
     (error "HTTPS needs OpenSSL, and this program was built without it" (url->string place)))))

(def (connect (place : url) context deadline)
  (if place.secure? (open-secure-socket place context deadline) (open-socket place deadline)))

(def (default-headers (place : url))
  [["Host" :: place.authority] '("User-Agent" . "Mozilla/5.0 (compatible; jird)")
   '("Accept" . "*/*") ["Accept-Encoding" :: accepted-codings] '("Connection" . "close")])

(def (put-port! out port)
  (let (data (if (binary-port? port)
               (read-bytevector default-buffer-size port)
               (read-string default-buffer-size port)))
    (cond ((eof-object? data) (put-last-chunk! out))
          (else (put-chunk! out data)
                (put-port! out port)))))

(def (send-request! out method (place : url) headers body)
  (put-line! out (string-append method " " place.path place.query " HTTP/1.1"))
  (cond ((input-port? body) (put-header! out "Transfer-Encoding" "chunked"))
        ((or body (member method '("POST" "PUT" "PATCH")))
         (put-header! out "Content-Length" (number->string (body-size body)))))
  (put-headers! out (append (without-headers (default-headers place) (map car headers))
                            (without-headers headers framing-headers)))
  (if (input-port? body) (put-port! out body) (put-body! out body))
  (flush! out))

;; `deadline` is for connecting, and `timeout` for each wait after that.
(def (exchange method place headers body context deadline timeout)
  (using (socket (connect place context deadline) : StreamSocket)
    (let ((in (open-input-buffer #u8() (socket.reader) default-buffer-size))
          (out (open-output-buffer #u8() (socket.writer) default-buffer-size)))
      (with-error (socket.close)
        (socket.set-input-timeout! timeout)
        (socket.set-output-timeout! timeout)
        (send-request! out method place headers body)
        (read-response socket in out method (url->string place))))))
