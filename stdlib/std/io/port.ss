;; Ports as readers and writers. An output port has a buffer already, so it is a buffered writer as
;; it is. A "cooked" input port is a buffered reader, which reads ahead.
(import :std/error ./interface ./buffers/items ./buffers/input)
(export make-raw-input-port raw-input-port? make-raw-output-port raw-output-port?
        make-raw-binary-input-port raw-binary-input-port?
        make-raw-textual-input-port raw-textual-input-port?
        make-raw-binary-output-port raw-binary-output-port?
        make-raw-textual-output-port raw-textual-output-port?
        make-cooked-binary-input-port cooked-binary-input-port?
        make-cooked-textual-input-port cooked-textual-input-port?)

(defstruct raw-input-port ((port : :port)))
(defstruct (raw-binary-input-port raw-input-port) () final: #t)
(defstruct (raw-textual-input-port raw-input-port) () final: #t)
(defstruct raw-output-port ((port : :port)))
(defstruct (raw-binary-output-port raw-output-port) () final: #t)
(defstruct (raw-textual-output-port raw-output-port) () final: #t)

(defmethod {close raw-input-port} (lambda (self) (close-input-port self.port)))

(defmethod {read raw-binary-input-port}
  (lambda (self bytes start end need)
    (read-at-least start end need (cut read-subu8vector bytes <> end self.port 1))))
(defmethod {read-u8 raw-binary-input-port} (lambda (self) (read-u8 self.port)))
(defmethod {peek-u8 raw-binary-input-port} (lambda (self) (peek-u8 self.port)))

(defmethod {read-string raw-textual-input-port}
  (lambda (self text start end need)
    (read-at-least start end need (cut read-substring text <> end self.port 1))))
(defmethod {read-char raw-textual-input-port} (lambda (self) (read-char self.port)))
(defmethod {peek-char raw-textual-input-port} (lambda (self) (peek-char self.port)))

(defmethod {close raw-output-port} (lambda (self) (close-output-port self.port)))
(defmethod {flush raw-output-port} (lambda (self) (force-output self.port)))
(defmethod {reset! raw-output-port}
  (lambda (self sink close?) (raise-io-error reset! "a port has no buffer to reuse")))

(defmethod {write raw-binary-output-port}
  (lambda (self bytes start end) (write-subu8vector bytes start end self.port)))
(defmethod {write-u8 raw-binary-output-port} (lambda (self byte) (write-u8 byte self.port) 1))

(defmethod {write-string raw-textual-output-port}
  (lambda (self text start end) (write-substring text start end self.port)))
(defmethod {write-char raw-textual-output-port} (lambda (self char) (write-char char self.port) 1))

;; An object that reads ahead in a port of bytes, and can be cast to BufferedReader.
(def (make-cooked-binary-input-port (port : :port) (buffer-or-size default-buffer-size))
  (open-input-buffer #u8() (Reader (raw-binary-input-port port)) buffer-or-size))

;; An object that reads ahead in a port of text, and can be cast to BufferedStringReader.
(def (make-cooked-textual-input-port (port : :port) (buffer-or-size default-buffer-size))
  (open-input-buffer "" (StringReader (raw-textual-input-port port)) buffer-or-size))

(def (source-of v)
  (and (input-buffer? v)
       (alet (source (input-buffer-source v)) (interface-instance-object source))))

;; Whether it is an open result of `make-cooked-binary-input-port`.
(def (cooked-binary-input-port? v) (raw-binary-input-port? (source-of v)))
;; Whether it is an open result of `make-cooked-textual-input-port`.
(def (cooked-textual-input-port? v) (raw-textual-input-port? (source-of v)))
