;; A stream socket whose bytes go through a TLS session.
;; For the library's own use.
(require jird-openssl)
(import (rename-in (only-in :jird/gerbil %tls-session %tls-handshake %tls-read %tls-write
                            %tls-finish %tls-peer-certificate raise)
                   (raise raise-for-good))
        :std/error :std/io/interface :std/io/socket/types :std/os/device :std/os/error
        :std/os/sockopt ./error)
(export secure-stream)

;; `intact?` is false during a write, and after one that failed. The peer must not then be told
;; that it has had everything.
(defstruct (ssl-socket stream-socket) (session certificate intact?) final: #t)

;; How long closing waits for room for its notice, unless the socket has a timeout.
(def closing-timeout 60)

;; Tries a step of the session until it no longer has to wait.
(def (complete who (socket : ssl-socket) direction timeout step (make-error make-SSLError))
  (let again ((deadline #f))
    (let (result (device-try who socket.dev direction (cut step socket.session <>)))
      (cond ((fixnum? result) result)
            ((string? result) (raise-for-good (make-error result where: who)))
            (else (again (device-await/raise who socket.dev (direction-bits result)
                                             (or deadline (device-deadline timeout)))))))))

(def (check-transfer bytes start end flags allowed-flags)
  (check-argument (fx<= 0 start end (u8vector-length bytes)) "a range of the u8vector" [start end])
  (check-argument (fx= (fxand flags allowed-flags) flags) "flags that TLS has" flags))

(defmethod {recv ssl-socket}
  (lambda (self bytes start end flags)
    (check-transfer bytes start end flags MSG_PEEK)
    (complete 'recv self DIRECTION-IN self.input-timeout
              (cut %tls-read <> <> bytes start end (fx= flags MSG_PEEK)))))

(defmethod {send ssl-socket}
  (lambda (self bytes start end flags)
    (check-transfer bytes start end flags MSG_NOSIGNAL)
    (device-port 'send self.dev DIRECTION-OUT)
    ;; OpenSSL would finish the other write, and count that as this one.
    (unless self.intact? (raise-for-good (SSLError "an earlier write has not ended" where: 'send)))
    (set! self.intact? #f)
    (let (count (complete 'send self DIRECTION-OUT self.output-timeout
                          (cut %tls-write <> <> bytes start end)))
      (set! self.intact? #t)
      count)))

;; A peer that has gone needs no notice.
(def (finish-output! (socket : ssl-socket))
  (when socket.intact?
    (set! socket.intact? #f)
    (try (complete 'close socket DIRECTION-OUT (or socket.output-timeout closing-timeout)
                   (cut %tls-finish <> <>))
         (catch ((lambda (e) (or (io-error? e) (os-error? e))) _) (void)))))

(defmethod {shutdown ssl-socket}
  (lambda (self direction)
    (unwind-protect
     (unless (fx= (direction-bits direction) DIRECTION-IN) (finish-output! self))
     (shut-down! self direction)
     (when (device-closed? self.dev) (foreign-release! self.session)))))

(defmethod {close ssl-socket}
  (lambda (self)
    (unwind-protect (finish-output! self)
                    (device-close self.dev)
                    (foreign-release! self.session))))

(defmethod {peer-certificate ssl-socket} ssl-socket-certificate)

;; Shakes hands as the client of `host`, or for #f as the server. A failure closes the socket.
(def (secure-stream who stream context host timeout)
  (using (plain (interface-instance-object (StreamSocket stream)) : stream-socket)
    (check-argument (not (ssl-socket? plain)) "a socket without TLS" stream)
    (with-error-device-close plain.dev
      (using (socket (ssl-socket plain.dev plain.objects? plain.peer plain.input-timeout
                                 plain.output-timeout
                                 (%tls-session context (device-port who plain.dev) host) #f #t)
                     : ssl-socket)
        (when (string? socket.session) (raise-for-good (SSLError socket.session where: who)))
        (try (complete who socket DIRECTION-INOUT timeout (cut %tls-handshake <> <>)
                       make-SSLHandshakeError)
             (catch (os-error? e)
               (raise-for-good (SSLHandshakeError (error-message e) where: who))))
        (set! socket.certificate (%tls-peer-certificate socket.session))
        socket))))
