;; The frames of RFC 6455.
;; For the library's own use.
(require jird-openssl)
(import :std/error :std/io (only-in :std/crypto/etc random-bytes))
(export (struct-out WebSocketError) violation control-type? largest-control-frame write-frame
        read-frame)

;; The peer has broken the protocol or a limit. It is told `code`.
(deferror-class (WebSocketError IOError) (code))

(def (violation problem (code 1002))
  (raise (WebSocketError (string-append "WebSocket: " problem) code: code)))

(def opcodes '((continuation . 0) (text . 1) (binary . 2) (close . 8) (ping . 9) (pong . 10)))
(def (control-type? type) (memq type '(close ping pong)))
(def largest-control-frame 125)

(def (mask! (bytes : :u8vector) (key : :u8vector))
  (do ((at 0 (fx+ at 1))) ((fx= at (u8vector-length bytes)) bytes)
    (u8vector-set! bytes at (fxxor (u8vector-ref bytes at) (u8vector-ref key (fxand at 3))))))

(def (write-frame (out : BufferedWriter) type final? (payload : :u8vector) masked?)
  (let ((size (u8vector-length payload)) (flag (if masked? #x80 0)))
    (out.write-u8 (fxior (if final? #x80 0) (cdr (assq type opcodes))))
    (cond ((fx< size 126) (out.write-u8 (fxior flag size)))
          ((fx< size 65536) (out.write-u8 (fxior flag 126)) (out.write-u16 size))
          (else (out.write-u8 (fxior flag 127)) (out.write-u64 size)))
    (if masked?
      (let (key (random-bytes 4))
        (out.write key)
        (out.write (mask! (u8vector-copy payload) key)))
      (out.write payload))
    (out.flush)))

(def (read-bytes (in : BufferedReader) (size : :fixnum)) => :u8vector
  (let (bytes (make-u8vector size))
    (in.read bytes 0 size size)
    bytes))

;; Gives the type, whether the frame is the last of its message, and the payload.
(def (read-frame (in : BufferedReader) masked? most)
  (let* ((head (in.read-u16))
         (final? (bit-set? 15 head))
         (opcode (fxand (fxarithmetic-shift-right head 8) #x7f))
         (type (car (or (find (lambda (entry) (eq? (cdr entry) opcode)) opcodes)
                        (violation "an unknown opcode, or a reserved bit"))))
         (size (case (fxand head #x7f)
                 ((126) (in.read-u16))
                 ((127) (in.read-u64))
                 (else (fxand head #x7f)))))
    (unless (eq? masked? (bit-set? 7 head))
      (violation "only a client's frames are masked, and all"))
    (if (control-type? type)
      (unless (and final? (<= size largest-control-frame))
        (violation "a control frame is partial or too large"))
      (when (> size most) (violation "a frame is larger than max-frame-size" 1009)))
    (let* ((key (and masked? (read-bytes in 4))) (payload (read-bytes in size)))
      (values type final? (if key (mask! payload key) payload)))))
