;; Buffered bytes on any port. Those of a port that has only text are its UTF-8.
(import (only-in :jird/gerbil %utf8-boundary %utf8-encode! %unread-bytes!)
        ../interface ../port ../buffers/items ../buffers/input ../buffers/output)
(export open-input-port-buffered-reader open-output-port-buffered-writer
        open-string-port-buffered-reader open-string-port-buffered-writer
        utf8-complete-prefix-end return-to-port!)

;; Only a buffer reads this, and always with room for a character.
(defstruct encoding-port ((port : :port)) final: #t)

(defmethod {read encoding-port}
  (lambda (self bytes start end need)
    (let* ((text (make-string (fxmin (fxquotient (fx- end start) 4) default-buffer-size)))
           (count (read-substring text 0 (string-length text) self.port 1)))
      (fx- (%utf8-encode! text 0 count bytes start) start))))

(defmethod {close encoding-port} (lambda (self) (close-input-port self.port)))

;; `held` starts a character that a later write completes.
(defstruct decoding-port ((port : :port) (held : :u8vector)) final: #t)

;; Where the last whole character before `end` ends.
(def (utf8-complete-prefix-end (bytes : :u8vector) (end : :fixnum)) => :fixnum
  (%utf8-boundary bytes 0 end end))

(defmethod {write decoding-port}
  (lambda (self bytes start end)
    (let* ((all (u8vector-append self.held (subu8vector bytes start end)))
           (whole (utf8-complete-prefix-end all (u8vector-length all))))
      (set! self.held (subu8vector all whole (u8vector-length all)))
      (write-string (utf8->string all 0 whole) self.port)
      (force-output self.port)
      (fx- end start))))

(defmethod {close decoding-port}
  (lambda (self)
    (unwind-protect (write-string (utf8->string self.held) self.port)
                    (close-output-port self.port))))

;; A BufferedReader on the UTF-8 of the text in a port.
(def (open-string-port-buffered-reader (port : :port) (buffer-or-size default-buffer-size))
  => BufferedReader
  (BufferedReader (open-input-buffer #u8() (Reader (encoding-port port)) buffer-or-size)))

;; A BufferedWriter that decodes UTF-8 into a port of text.
(def (open-string-port-buffered-writer (port : :port) (buffer-or-size default-buffer-size))
  => BufferedWriter
  (BufferedWriter (open-output-buffer #u8() (Writer (decoding-port port #u8())) buffer-or-size)))

;; A BufferedReader on a port of either kind. It reads ahead.
(def (open-input-port-buffered-reader (port : :port) (buffer-or-size default-buffer-size))
  => BufferedReader
  (if (binary-port? port)
    (BufferedReader (make-cooked-binary-input-port port buffer-or-size))
    (open-string-port-buffered-reader port buffer-or-size)))

;; A BufferedWriter on a port of either kind.
(def (open-output-port-buffered-writer (port : :port) (buffer-or-size default-buffer-size))
  => BufferedWriter
  (if (binary-port? port)
    (BufferedWriter (make-raw-binary-output-port port))
    (open-string-port-buffered-writer port buffer-or-size)))

;; Gives a port back what its reader has read ahead.
(def (return-to-port! (reader : BufferedReader) (port : :port))
  (using (in (interface-instance-object reader) : byte-input)
    (%unread-bytes! port (subu8vector in.items in.position in.limit))
    (set! in.position in.limit)))
