;;; Files and sockets of the test's own. Each is new, and is closed after the call that gets it.
(import :std/io :std/os/device :std/os/fcntl :std/os/file :std/os/pipe ../guarded-calls)
(export #t)

(def any-port "127.0.0.1:0")
(def (bytes) (make-u8vector 16 7))

(def names-given 0)
;; A name that nothing in the current folder has.
(def (new-name)
  (set! names-given (+ names-given 1))
  (as-string "n" names-given))

(def (a-file)
  (let (name (new-name))
    (write-file-string name "0\n")
    name))

(def (file-device) (owned (open-file-device (a-file) O_RDWR)))
(def (shut device) (device-close device) device)

;; The reading end of a pipe, with input.
(def (readable)
  (let ((values in out) (pipe))
    (device-write (owned out) (bytes) 0 16)
    (owned in)))

(def (writable)
  (let ((values in out) (pipe))
    (owned in)
    (owned out)))

(def (tcp-listener) (owned (tcp-listen any-port)))
(def (unix-listener) (owned (unix-listen (new-name))))

;; Two results: the ends of a connection.
(def (stream-pair)
  (let* ((listener (unix-listener)) (client (owned (unix-connect (Socket-address listener)))))
    (values client (owned (ServerSocket-accept listener)))))

;; One end of a connection, with input.
(def (stream)
  (let ((values near far) (stream-pair))
    (StreamSocket-send far (bytes))
    near))

(def (closed-stream)
  (let (socket (stream))
    (Socket-close socket)
    socket))
