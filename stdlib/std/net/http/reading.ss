;; Reads the parts of an HTTP/1 message (RFC 9112), for client and server alike. Whatever two
;; parsers might take in two ways is refused.
;; For the library's own use.
(import (only-in :jird/gerbil %find-byte %utf8-decode) :std/error :std/io/buffers/input
        :std/io/buffers/output (only-in :std/text/hex unhex*) ./fields)
(export (struct-out limits) read-request-line read-status-line read-headers body-framing read-body)

;; The most bytes in a line, headers in a message, and bytes in a body.
(defstruct limits ((line : :fixnum) (headers : :fixnum) (body : :fixnum)) final: #t)

(defrule (code char) (char->integer char))

(def (need-input! in)
  (unless (fill-input! in) (raise-premature-end-of-input http "the message is cut short")))

(def (make-collector) => byte-output (: (open-output-buffer #u8() #f 256) byte-output))

(def (move! (in : byte-input) (out : byte-output) (end : :fixnum))
  (put-items! out in.items in.position end)
  (set! in.position end))

;; A line that the buffer does not hold yet, with its LF. It stops early at one that is too long.
(def (gather-line (in : byte-input) (most : :fixnum)) => :u8vector
  (let (out (make-collector))
    (let more ()
      (need-input! in)
      (let (end (%find-byte in.items in.position in.limit (code #\newline)))
        (move! in out (if end (fx+ end 1) in.limit))
        (if (or end (fx> (output-buffer-position out) (fx+ most 2)))
          (: (output-contents out) :u8vector)
          (more))))))

;; Gives bytes, and the range of them that is the line. They last until the next read.
(def (next-line (in : byte-input) (bounds : limits) too-long)
  (def (checked (bytes : :u8vector) (start : :fixnum) (lf : :fixnum))
    (cond ((fx> (fx- lf start 1) bounds.line) (refuse too-long "an HTTP line is too long"))
          ((and (fx> lf start) (fx= (u8vector-ref bytes (fx- lf 1)) (code #\return)))
           (values bytes start (fx- lf 1)))
          (else (refuse 400 "an HTTP line does not end in CR LF"))))
  (let* ((start in.position) (lf (%find-byte in.items start in.limit (code #\newline))))
    (if lf
      (begin (set! in.position (fx+ lf 1))
             (checked in.items start lf))
      (let (bytes (gather-line in bounds.line))
        (checked bytes 0 (fx- (u8vector-length bytes) 1))))))

;; In the body, `(skip test? from)` is the first index whose byte fails the test, or the end, and
;; `(at? index char)` tells whether the line has that character there.
(defrule (with-line (in bounds too-long) (bytes start end skip at?) body ...)
  (let-values (((bytes start end) (next-line in bounds too-long)))
    (using ((bytes : :u8vector) (start : :fixnum) (end : :fixnum))
      (defrule (skip test? from)
        (let next ((at from))
          (if (and (fx< at end) (test? (u8vector-ref bytes at))) (next (fx+ at 1)) at)))
      (defrule (at? index char) (and (fx< index end) (fx= (u8vector-ref bytes index) (code char))))
      body ...)))

(def (visible? byte) (and (fx> byte 32) (value-code? byte)))
(def (digit? byte) (fx<= (code #\0) byte (code #\9)))
(def (space? byte) (blank? (integer->char byte)))

(def (checked-version (text : :string)) => :string
  (cond ((or (string=? text "HTTP/1.1") (string=? text "HTTP/1.0")) text)
        (else (refuse (if (string-prefix? "HTTP/" text) 505 400) "not HTTP/1.1 or HTTP/1.0" text))))

;; Gives the method, the target and the version. Old clients send an empty line after a body.
(def (read-request-line in bounds (may-be-empty? #t))
  (with-line (in bounds 414) (bytes start end skip at?)
    (let* ((first (skip token-code? start)) (second (skip visible? (fx+ first 1))))
      (cond ((and (fx< start first (fx- second 1)) (at? first #\space) (at? second #\space))
             (values (%utf8-decode bytes start first)
                     (%utf8-decode bytes (fx+ first 1) second)
                     (checked-version (%utf8-decode bytes (fx+ second 1) end))))
            ((and may-be-empty? (fx= start end)) (read-request-line in bounds #f))
            (else (refuse 400 "malformed HTTP request line"))))))

;; Gives the version, the status and its text.
(def (read-status-line in bounds)
  (with-line (in bounds 400) (bytes start end skip at?)
    (let* ((first (skip visible? start)) (second (skip digit? (fx+ first 1))))
      (unless (and (at? first #\space) (fx= second (fx+ first 4)) (not (at? (fx+ first 1) #\0))
                   (or (fx= second end) (at? second #\space))
                   (fx= (skip value-code? second) end))
        (refuse 400 "malformed HTTP status line"))
      (values (checked-version (%utf8-decode bytes start first))
              (string->number (%utf8-decode bytes (fx+ first 1) second))
              (%utf8-decode bytes (fxmin (fx+ second 1) end) end)))))

;; Gives #f for the empty line. A folded line, or a space before the colon, is malformed.
(def (read-header in bounds)
  (with-line (in bounds 431) (bytes start end skip at?)
    (and (fx< start end)
         (let* ((colon (skip token-code? start)) (from (skip space? (fx+ colon 1))))
           (unless (and (fx< start colon) (at? colon #\:) (fx= (skip value-code? from) end))
             (refuse 400 "malformed HTTP header"))
           (let trim ((to end))
             (if (and (fx< from to) (space? (u8vector-ref bytes (fx- to 1))))
               (trim (fx- to 1))
               (cons (title-case! (%utf8-decode bytes start colon))
                     (%utf8-decode bytes from to))))))))

(def (read-headers in (bounds : limits)) => :list
  (let next ((headers []) (count 0))
    (let (header (read-header in bounds))
      (cond ((not header) (reverse! headers))
            ((fx>= count bounds.headers) (refuse 431 "too many HTTP headers"))
            (else (next (cons header headers) (fx+ count 1)))))))

;; The length of the body, `chunked`, or #f if the headers say nothing.
(def (body-framing version headers)
  (let ((lengths (header-values headers "Content-Length"))
        (codings (header-values headers "Transfer-Encoding")))
    (cond ((pair? codings)
           (cond ((or (pair? lengths) (equal? version "HTTP/1.0"))
                  (refuse 400 "Transfer-Encoding with Content-Length, or in HTTP/1.0"))
                 ((and (null? (cdr codings)) (equal? (string-downcase (car codings)) "chunked"))
                  'chunked)
                 (else (refuse 501 "unsupported Transfer-Encoding" codings))))
          ((null? lengths) #f)
          ((and (andmap (cut string=? <> (car lengths)) (cdr lengths))
                (fx<= 1 (string-length (car lengths)) 18)
                (not (string-index (car lengths) (lambda (char) (not (digit? (code char)))))))
           (string->number (car lengths)))
          (else (refuse 400 "malformed or conflicting Content-Length" lengths)))))

;; Extensions are ignored.
(def (read-chunk-size in bounds) => :fixnum
  (def (hex-digit? byte) (unhex* (integer->char byte)))
  (with-line (in bounds 400) (bytes start end skip at?)
    (let* ((after (skip hex-digit? start)) (rest (skip space? after)))
      (unless (and (fx<= 1 (fx- after start) 16) (or (fx= rest end) (at? rest #\;))
                   (fx= (skip value-code? rest) end))
        (refuse 400 "malformed size of an HTTP chunk"))
      (: (min (string->number (%utf8-decode bytes start after) 16) (expt 2 58)) :fixnum))))

;; Without a framing, it reads to the end of the input. Memory is taken only as the bytes arrive.
(def (read-body (in : byte-input) framing (bounds : limits)) => :u8vector
  (def out (make-collector))
  (def (copy! (count : :fixnum))
    (when (fx> count (fx- bounds.body (output-buffer-position out)))
      (refuse 413 "the HTTP body is too large"))
    (let more ((left count))
      (when (fx> left 0)
        (need-input! in)
        (let (step (fxmin left (fx- in.limit in.position)))
          (move! in out (fx+ in.position step))
          (more (fx- left step))))))
  (case framing
    ((chunked)
     (let more ()
       (let (size (read-chunk-size in bounds))
         (when (fx> size 0)
           (copy! size)
           (with-line (in bounds 400) (bytes start end skip at?)
             (unless (fx= start end) (refuse 400 "an HTTP chunk is longer than its size")))
           (more))))
     (read-headers in bounds))
    ((#f) (while (fill-input! in) (copy! (fx- in.limit in.position))))
    (else (copy! framing)))
  (: (output-contents out) :u8vector))
