;; Readers that end after so much of another one. They have no buffer of their own.
;; For the library's own use.
(import :std/error ../interface ./items)
(export limit-reader limit-string-reader limit-bytes limit-chars)

;; `source` is a Reader or a StringReader.
(defstruct limited (source (left : :fixnum)))
(defstruct (limited-reader limited) () final: #t)
(defstruct (limited-string-reader limited) () final: #t)
;; Their source is one of the library's buffered readers, which is `buffer` as an object.
(defstruct (limited-buffer limited) (buffer))
(defstruct (limited-bytes limited-buffer) () final: #t)
(defstruct (limited-chars limited-buffer) () final: #t)

;; A Reader that ends after so many bytes of another.
(def (limit-reader (source : Reader) (limit :~ nonnegative-fixnum? : :fixnum)) => Reader
  (Reader (limited-reader source limit)))

;; A StringReader that ends after so many characters of another.
(def (limit-string-reader (source : StringReader) (limit :~ nonnegative-fixnum? : :fixnum))
  => StringReader
  (StringReader (limited-string-reader source limit)))

(def (limit-bytes buffer limit) (BufferedReader (limited-bytes (Reader buffer) limit buffer)))
(def (limit-chars buffer limit)
  (BufferedStringReader (limited-chars (StringReader buffer) limit buffer)))

(def (consume! (in : limited) count) => :fixnum
  (set! in.left (fx- in.left count))
  count)

(def (read-items (in : limited) items start end need)
  (let (end (fx+ start (fxmin (fx- end start) in.left)))
    (read-at-least start end need (lambda (at) (consume! in (read-some! in.source items at end))))))

(def (counted! in item)
  (unless (eof-object? item) (consume! in 1))
  item)

(defrule (unless-ended in next) (if (fx> (limited-left in) 0) next #!eof))

(defmethod {close limited} (lambda (self) (Closer-close self.source)))
(defmethod {read limited-reader} read-items)
(defmethod {read-string limited-string-reader} read-items)

(defmethod {put-back limited-buffer}
  (lambda (self input)
    {put-back self.buffer input}
    (set! self.left (fx+ self.left (if (list? input) (length input) 1)))))

(defmethod {skip limited-buffer}
  (lambda (self count)
    (when (fx> count self.left) (raise-premature-end-of-input skip count))
    {skip self.buffer (consume! self count)}))

(defmethod {available limited-buffer} (lambda (self) (fxmin self.left {available self.buffer})))

(defmethod {reset! limited-buffer}
  (lambda (self source close?) (raise-io-error reset! "a delimited reader has no buffer to reuse")))

(defmethod {read limited-bytes} read-items)
(defmethod {read-u8 limited-bytes}
  (lambda (self) (unless-ended self (counted! self {read-u8 self.buffer}))))
(defmethod {peek-u8 limited-bytes} (lambda (self) (unless-ended self {peek-u8 self.buffer})))
(defmethod {delimit limited-bytes} limit-bytes)

(defmethod {read-string limited-chars} read-items)
(defmethod {read-char limited-chars}
  (lambda (self) (unless-ended self (counted! self {read-char self.buffer}))))
(defmethod {peek-char limited-chars} (lambda (self) (unless-ended self {peek-char self.buffer})))
(defmethod {delimit limited-chars} limit-chars)
