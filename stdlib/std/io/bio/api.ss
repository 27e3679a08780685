;; Buffered readers and writers of bytes.
(import :std/error ../interface ../buffers/items ../buffers/input ../buffers/output
        ./port ./util)
(export open-buffered-reader open-buffered-writer open-source-buffered-reader
        open-sink-buffered-writer open-memory-buffered-reader open-memory-buffered-writer
        get-buffer-output-u8vector get-buffer-output-chunks get-memory-output-u8vector
        get-memory-output-string-utf8 read-all-from-reader
        default-buffer-size small-buffer-size very-small-buffer-size
        (except-out (import: ./port ./util) return-to-port!))

;; A buffer on a Reader.
(def (open-source-buffered-reader (source : Reader) buffer-or-size (cached? #f)) => BufferedReader
  (BufferedReader (open-input-buffer #u8() source buffer-or-size)))

;; A buffer on a Writer.
(def (open-sink-buffered-writer (sink : Writer) buffer-or-size (cached? #f)) => BufferedWriter
  (BufferedWriter (open-output-buffer #u8() sink buffer-or-size)))

;; A BufferedReader on the bytes, which it does not copy.
(def (open-memory-buffered-reader (bytes : :u8vector) (cached? #f)) => BufferedReader
  (BufferedReader (open-memory-input bytes)))

;; A BufferedWriter that collects its output, for `get-buffer-output-u8vector`.
(def (open-memory-buffered-writer buffer-or-size (cached? #f)) => BufferedWriter
  (BufferedWriter (open-output-buffer #u8() #f buffer-or-size)))

;; A BufferedReader on a Reader, a port, a u8vector or a string.
(def (open-buffered-reader source (buffer-or-size default-buffer-size)) => BufferedReader
  (cond ((u8vector? source) (open-memory-buffered-reader source))
        ((string? source) (open-memory-buffered-reader (string->utf8 source)))
        ((input-port? source) (open-input-port-buffered-reader source buffer-or-size))
        ((try-BufferedReader source))
        ((try-Reader source) => (cut open-source-buffered-reader <> buffer-or-size))
        (else (raise-bad-argument open-buffered-reader
                                  "a Reader, an input port, a u8vector or a string" source))))

;; A BufferedWriter on a Writer or a port. For #f, or a u8vector to start with, the output stays in
;; memory.
(def (open-buffered-writer sink (buffer-or-size default-buffer-size)) => BufferedWriter
  (cond ((not sink) (open-memory-buffered-writer buffer-or-size))
        ((u8vector? sink) (open-memory-buffered-writer sink))
        ((output-port? sink) (open-output-port-buffered-writer sink buffer-or-size))
        ((try-BufferedWriter sink))
        ((try-Writer sink) => (cut open-sink-buffered-writer <> buffer-or-size))
        (else (raise-bad-argument open-buffered-writer "a Writer, an output port or #f" sink))))

;; What a writer in memory has collected.
(def (get-buffer-output-u8vector writer) => :u8vector
  (: (output-contents (memory-output writer byte-output?)) :u8vector))

;; What a writer in memory has collected, as a list of u8vectors.
(def (get-buffer-output-chunks writer) => :list
  (let (bytes (get-buffer-output-u8vector writer))
    (if (fx= (u8vector-length bytes) 0) [] [bytes])))

;; What a writer in memory has collected. It closes the writer, if that is `done?`.
(def (get-memory-output-u8vector writer (done? #t)) => :u8vector
  (when done? (BufferedWriter-close writer))
  (get-buffer-output-u8vector writer))

;; As `get-memory-output-u8vector`, decoded.
(def (get-memory-output-string-utf8 writer (done? #t)) => :string
  (utf8->string (get-memory-output-u8vector writer done?)))

;; All the bytes up to its end.
(def (read-all-from-reader (reader : Reader) (step : :fixnum := small-buffer-size)) => :u8vector
  (using (out (open-output-buffer #u8() #f step) : byte-output)
    (let more ()
      (make-room! out 1)
      (let (count (read-some! reader out.items out.position out.limit))
        (set! out.position (fx+ out.position count))
        (when (fx> count 0) (more))))
    (subu8vector out.items 0 out.position)))

;; Reads a size as a varuint, and calls `read-value` on a reader of so many bytes.
(defreader-ext (read-delimited reader (read-value : :procedure))
  (read-value (reader.delimit (reader.read-varuint 59))))

;; Reads a size as a varuint, and so many bytes. The size is not trusted: memory is taken only as
;; the bytes arrive.
(defreader-ext (read-delimited-u8vector reader) => :u8vector
  (let* ((size (reader.read-varuint 59))
         (bytes (read-all-from-reader (reader.delimit size) size)))
    (if (fx< (u8vector-length bytes) size)
      (raise-premature-end-of-input read-delimited need: size got: (u8vector-length bytes))
      bytes)))

;; Reads a size as a varuint, and so many bytes of UTF-8.
(defreader-ext (read-delimited-string reader) => :string
  (utf8->string (reader.read-delimited-u8vector)))

;; Writes their number as a varuint, and then the bytes.
(defwriter-ext (write-delimited-u8vector writer (bytes : :u8vector)) => :fixnum
  (let (count (writer.write-varuint (u8vector-length bytes)))
    (fx+ count (writer.write bytes))))

;; Writes the size of its UTF-8 as a varuint, and then that.
(defwriter-ext (write-delimited-string writer (text : :string)) => :fixnum
  (writer.write-delimited-u8vector (string->utf8 text)))

;; Calls `write-value` on a writer in memory, and writes the size and the bytes of that.
(defwriter-ext (write-delimited writer (write-value : :procedure)
                                (buffer-or-size very-small-buffer-size))
  => :fixnum
  (let (body (open-memory-buffered-writer buffer-or-size))
    (write-value body)
    (writer.write-delimited-u8vector (get-buffer-output-u8vector body))))
