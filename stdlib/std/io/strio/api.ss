;; Readers and writers of text, with and without a buffer. Bytes are UTF-8.
(import :std/error ../interface ../port ../buffers/items ../buffers/input ../buffers/output
        ../buffers/extensions ../bio/api (only-in ../bio/text-reader read-some-chars!))
(export open-string-reader open-string-writer open-buffered-string-reader
        open-buffered-string-writer get-buffer-output-string get-buffer-output-string-chunks
        defstring-reader-ext defstring-reader-ext* defstring-writer-ext defstring-writer-ext*)

(defstruct decoder ((bytes : BufferedReader)) final: #t)

(defmethod {read-string decoder}
  (lambda (self text start end need)
    (let (in (interface-instance-object self.bytes))
      (read-at-least start end need (cut read-some-chars! self.bytes text <> end)
                     (lambda ()
                       (if (byte-input? in) (input-ready? in) (fx> (self.bytes.available) 0)))))))

(defmethod {close decoder} (lambda (self) (self.bytes.close)))

(defstruct encoder ((bytes : BufferedWriter)) final: #t)

;; A StringWriter has no `flush`, so nothing may stay behind.
(defmethod {write-string encoder}
  (lambda (self text start end)
    (self.bytes.write-string text start end)
    (self.bytes.flush)
    (fx- end start)))

(defmethod {close encoder} (lambda (self) (self.bytes.close)))

(def (utf8? encoding) (eq? encoding 'UTF-8))
(def (size-of buffer-or-size)
  (if (string? buffer-or-size) (string-length buffer-or-size) buffer-or-size))

;; A StringReader on a string, a port, or a source of bytes.
(def (open-string-reader source (buffer-or-size default-buffer-size)
                         encoding: (encoding :~ utf8? := 'UTF-8))
  => StringReader
  (StringReader
   (cond ((string? source) (open-memory-input source))
         ((and (input-port? source) (textual-port? source)) (make-raw-textual-input-port source))
         ((try-StringReader source))
         (else (decoder (open-buffered-reader source buffer-or-size))))))

;; A StringWriter on a port or a sink of bytes, or for #f in memory.
(def (open-string-writer sink (buffer-or-size default-buffer-size)
                         encoding: (encoding :~ utf8? := 'UTF-8))
  => StringWriter
  (StringWriter
   (cond ((not sink) (open-output-buffer "" #f (size-of buffer-or-size)))
         ((and (output-port? sink) (textual-port? sink)) (make-raw-textual-output-port sink))
         ((try-StringWriter sink))
         (else (encoder (open-buffered-writer sink buffer-or-size))))))

;; A BufferedStringReader on what `open-string-reader` takes.
(def (open-buffered-string-reader source (buffer-or-size default-buffer-size)
                                  encoding: (encoding 'UTF-8))
  => BufferedStringReader
  (let (reader (open-string-reader source encoding: encoding))
    (or (try-BufferedStringReader reader)
        (BufferedStringReader (open-input-buffer "" reader buffer-or-size)))))

;; For #f, the output stays in memory.
(def (open-buffered-string-writer sink (buffer-or-size default-buffer-size)
                                  encoding: (encoding 'UTF-8))
  => BufferedStringWriter
  (let (writer (open-string-writer sink (size-of buffer-or-size) encoding: encoding))
    (or (try-BufferedStringWriter writer)
        (BufferedStringWriter (open-output-buffer "" writer buffer-or-size)))))

;; What a writer in memory has collected.
(def (get-buffer-output-string writer) => :string
  (: (output-contents (memory-output writer char-output?)) :string))

;; What a writer in memory has collected, as a list of strings.
(def (get-buffer-output-string-chunks writer) => :list
  (let (text (get-buffer-output-string writer))
    (if (string-empty? text) [] [text])))

;; As `read-char`, with no call where the reader is the library's own.
(defstring-reader-ext (read-char-inline reader)
  (if-buffered-char (char consume!) reader (begin (consume!) char) (reader.read-char)))

;; As `peek-char`, with no call where the reader is the library's own.
(defstring-reader-ext (peek-char-inline reader)
  (if-buffered-char (char consume!) reader char (reader.peek-char)))

;; As `write-char`, with no call where the writer is the library's own.
(defstring-writer-ext (write-char-inline writer (char : :char)) => :fixnum
  (put-buffered char-output? string-set! writer char (writer.write-char char)))

;; The text up to the separator. Gives "" at the end of the input, and raises if no separator comes
;; within `max-chars`.
(defstring-reader-ext (read-line reader (separator #\newline) (keep-separator? #f)
                                 (max-chars :~ (maybe nonnegative-fixnum?) := #f))
  => :string
  (let* ((separator (separator->string separator))
         (size (string-length separator))
         (last-char (and (fx> size 0) (string-ref separator (fx- size 1)))))
    (using (line (open-output-buffer "" #f 80) : char-output)
      (let more ()
        (when (eq? line.position max-chars)
          (raise-io-error read-line "the line is too long" max-chars: max-chars))
        (let (char (reader.read-char-inline))
          (when (char? char) (put-char! line char))
          (cond ((not (char? char)) (output-contents line))
                ((and (eq? char last-char)
                      (fx>= line.position size)
                      (string=? (substring line.items (fx- line.position size) line.position)
                                separator))
                 (substring line.items 0 (fx- line.position (if keep-separator? 0 size))))
                (else (more))))))))

;; Reads only what is in the buffer, and gives how much that was.
(defstring-reader-ext (read-available-into reader (text : :string) (start : :fixnum := 0) (end #f))
  => :fixnum
  (reader.read-string text start
                      (fxmin (or end (string-length text)) (fx+ start (reader.available)))))

;; The text that is in the buffer.
(defstring-reader-ext (read-available reader (start : :fixnum := 0) (end #f)) => :string
  (let (text (make-string (if end (fxmin (fx- end start) (reader.available)) (reader.available))))
    (reader.read-string text)
    text))

;; Writes the text and a separator, which is a character, a list of them, or #f.
(defstring-writer-ext (write-line writer text (separator #\newline)) => :fixnum
  (let (count (writer.write-string text))
    (fx+ count (writer.write-string (separator->string separator)))))
