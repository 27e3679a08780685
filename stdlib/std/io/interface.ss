;; The interfaces of input and output. A range is `start` up to `end`. A read gives how much it has
;; stored, which is 0 only at the end of the input, and raises if that is less than `need`. A write
;; takes its whole range, or raises.
(export (interface-out Closer Seeker Reader Writer PeekableReader BufferedReader BufferedWriter
                       StringReader PeekableStringReader BufferedStringReader StringWriter
                       BufferedStringWriter NetworkTimeout Socket ClientSocket StreamSocket
                       ServerSocket DatagramSocket))

;; What can be closed.
(interface Closer
  (close) => :void)

;; What has a position.
(interface Seeker
  ;; Moves to a position. `from` is `start`, `current` or `end`, or one of SEEK_SET and its like.
  (seek (position : :integer) (from 'start)))

(defrule (up-to high) (in-range-inclusive? 0 high))
(defrule (one-or-list-of test?) (lambda (v) (or (test? v) (and (list? v) (andmap test? v)))))
(def (byte? v) (and (fixnum? v) (fx<= 0 v 255)))

;; A source of bytes.
(interface (Reader Closer)
  ;; Reads into a range, and gives how much it stored: 0 only at the end, and at least `need`.
  (read (bytes : :u8vector)
        (start :~ (up-to (u8vector-length bytes)) : :fixnum := 0)
        (end :~ (in-range-inclusive? start (u8vector-length bytes)) : :fixnum
             := (u8vector-length bytes))
        (need :~ nonnegative-fixnum? : :fixnum := 0))
  => :fixnum)

;; A sink of bytes.
(interface (Writer Closer)
  ;; Writes the whole range, and gives its size.
  (write (bytes : :u8vector)
         (start :~ (up-to (u8vector-length bytes)) : :fixnum := 0)
         (end :~ (in-range-inclusive? start (u8vector-length bytes)) : :fixnum
              := (u8vector-length bytes)))
  => :fixnum)

;; A Reader that can look one byte ahead.
(interface (PeekableReader Reader)
  ;; Takes the next byte, or gives the end-of-file object.
  (read-u8) => :t
  ;; As `read-u8`, but leaves it to be read.
  (peek-u8) => :t)

(deftype SomeBufferedReader BufferedReader)

;; A Reader with a buffer, which also reads numbers, characters and lines.
(interface (BufferedReader PeekableReader)
  ;; These will be read next, in their order. They need not have been read before.
  (put-back (input :~ (one-or-list-of byte?))) => :void
  (skip (count :~ nonnegative-fixnum? : :fixnum)) => :void
  ;; A reader that takes from this one, and ends after so much.
  (delimit (limit :~ nonnegative-fixnum? : :fixnum)) => SomeBufferedReader
  ;; Starts again, on another source.
  (reset! (source : Reader) (close? #t)) => :void
  ;; How much is in the buffer.
  (available) => :fixnum)

;; A Writer with a buffer, which also writes numbers, characters and lines.
(interface (BufferedWriter Writer)
  (write-u8 (byte :~ byte? : :fixnum)) => :fixnum
  (flush) => :void
  (reset! (sink : Writer) (close? #t)) => :void)

;; A source of text.
(interface (StringReader Closer)
  ;; Reads into a range, and gives how much it stored: 0 only at the end, and at least `need`.
  (read-string (text : :string)
               (start :~ (up-to (string-length text)) : :fixnum := 0)
               (end :~ (in-range-inclusive? start (string-length text)) : :fixnum
                    := (string-length text))
               (need :~ nonnegative-fixnum? : :fixnum := 0))
  => :fixnum)

;; A sink of text.
(interface (StringWriter Closer)
  (write-string (text : :string)
                (start :~ (up-to (string-length text)) : :fixnum := 0)
                (end :~ (in-range-inclusive? start (string-length text)) : :fixnum
                     := (string-length text)))
  => :fixnum)

(interface (PeekableStringReader StringReader)
  (read-char) => :t
  (peek-char) => :t)

(deftype SomeBufferedStringReader BufferedStringReader)
(interface (BufferedStringReader PeekableStringReader)
  (put-back (input :~ (one-or-list-of char?))) => :void
  (skip (count :~ nonnegative-fixnum? : :fixnum)) => :void
  (delimit (limit :~ nonnegative-fixnum? : :fixnum)) => SomeBufferedStringReader
  (reset! (source : StringReader) (close? #t)) => :void
  (available) => :fixnum)

(interface (BufferedStringWriter StringWriter)
  (write-char (char : :char)) => :fixnum
  (flush) => :void
  (reset! (sink : StringWriter) (close? #t)) => :void)

;; A timeout is #f, the seconds that each later call may wait, a time, or an `IOTimeout`.
(interface NetworkTimeout
  (set-input-timeout! timeout) => :void
  (set-output-timeout! timeout) => :void)

;; An option is a level and a name, or one `SockOpt`.
(interface (Socket NetworkTimeout Closer)
  (domain) => :fixnum
  (address) => :t
  (peer-address) => :t
  (getsockopt level (name #f)) => :t
  (setsockopt level name (value #f)) => :void)

;; Unlike a write, `send` may take only a part of its range.
(interface (ClientSocket Socket)
  (recv (bytes : :u8vector) (start : :fixnum := 0) (end : :fixnum := (u8vector-length bytes))
        (flags : :fixnum := 0))
  => :fixnum
  (send (bytes : :u8vector) (start : :fixnum := 0) (end : :fixnum := (u8vector-length bytes))
        (flags : :fixnum := 0))
  => :fixnum)

(interface (StreamSocket ClientSocket)
  ;; Closing one of these shuts its direction down.
  (reader) => Reader
  (writer) => Writer
  ;; Takes `in`, `out` or `inout`. A socket with no direction left is closed.
  (shutdown direction) => :void)

;; A socket that listens.
(interface (ServerSocket Socket)
  ;; Waits for the next connection.
  (accept) => StreamSocket)

(interface (DatagramSocket ClientSocket)
  ;; Puts the sender's address in the box.
  (recvfrom (peer : :box) (bytes : :u8vector) (start : :fixnum := 0)
            (end : :fixnum := (u8vector-length bytes)) (flags : :fixnum := 0))
  => :fixnum
  (sendto peer (bytes : :u8vector) (start : :fixnum := 0)
          (end : :fixnum := (u8vector-length bytes)) (flags : :fixnum := 0))
  => :fixnum
  (connect peer) => :void)
