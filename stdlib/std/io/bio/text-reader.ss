;; Reading UTF-8 from a BufferedReader. Each ill-formed part of it gives one U+FFFD.
;; For the library's own use.
(import (only-in :jird/gerbil %find-byte %utf8-boundary %utf8-first %utf8-decode)
        :std/error ../interface ../buffers/items ../buffers/input ../buffers/output
        ../buffers/extensions ./reader)
(export read-some-chars!)

;; Takes a byte at a time, so that it never waits for more than the character.
(def (read-split-char (reader : BufferedReader) consume?)
  (let (bytes (make-u8vector 4))
    (let more ((size 0))
      (let (end (%utf8-boundary bytes 0 size 1))
        (cond ((fx= end 0)
               (u8vector-set! bytes size (reader.read-u8!))
               (more (fx+ size 1)))
              (else
               (reader.put-back (u8vector->list (subu8vector bytes (if consume? end 0) size)))
               (%utf8-first bytes 0 size)))))))

(def (read-buffered-char (in : byte-input) consume?)
  (let* ((start in.position) (end (%utf8-boundary in.items start in.limit 1)))
    (when consume? (set! in.position end))
    (and (fx< start end) (%utf8-first in.items start in.limit))))

;; The next character if it is a whole one of two bytes, as most that are not ASCII are, or else #f.
(def (read-short-char (in : byte-input) (first : :fixnum) consume?)
  (let* ((next (fx+ in.position 1))
         (second (if (fx< next in.limit) (u8vector-ref in.items next) 0)))
    (and (fx<= #xc2 first #xdf)
         (fx<= #x80 second #xbf)
         (begin (when consume? (set! in.position (fx+ next 1)))
                (integer->char (fx+ (fx* (fxand first #x1f) 64) (fxand second #x3f)))))))

(def (read-char-slowly (reader : BufferedReader) consume?)
  (let ((byte (reader.peek-u8-inline)) (in (interface-instance-object reader)))
    (cond ((not (fixnum? byte)) byte)
          ((fx< byte #x80) (when consume? (reader.read-u8)) (integer->char byte))
          ((and (byte-input? in)
                (or (read-short-char in byte consume?) (read-buffered-char in consume?))))
          (else (read-split-char reader consume?)))))

(defrule (next-char reader consume?)
  (if-buffered-byte (byte consume!) reader
                    (if (fx< byte #x80)
                      (begin (when consume? (consume!)) (integer->char byte))
                      (read-char-slowly reader consume?))
                    (read-char-slowly reader consume?)))

;; As `read-char`, but leaves it to be read.
(defreader-ext (peek-char reader) (next-char reader #f))

;; The next character, or the end-of-file object.
(defreader-ext (read-char reader) (next-char reader #t))

;; The next character. It raises at the end of the input.
(defreader-ext (read-char! reader) => :char
  (let (char (reader.read-char))
    (if (char? char) char (raise-premature-end-of-input read-char!))))

;; Stores the characters that are at hand, or waits for one. The range is not empty.
(def (read-some-chars! (reader : BufferedReader) text start end) => :fixnum
  (let (in (interface-instance-object reader))
    (or (and (byte-input? in)
             (using (in :- byte-input)
               (let* ((stop (%utf8-boundary in.items in.position in.limit (fx- end start)))
                      (chars (%utf8-decode in.items in.position stop)))
                 (string-copy! text start chars)
                 (set! in.position stop)
                 (and (not (string-empty? chars)) (string-length chars)))))
        (let (char (reader.read-char))
          (cond ((char? char) (string-set! text start char) 1)
                (else 0))))))

;; Fills the whole range, unless the input ends.
(defreader-ext (read-string reader (text : :string) (start :~ nonnegative-fixnum? : :fixnum := 0)
                            (end :~ (in-range-inclusive? start (string-length text)) : :fixnum
                                 := (string-length text))
                            (need : :fixnum := 0))
  => :fixnum
  (read-at-least start end need (cut read-some-chars! reader text <> end) true))

(def (ends-with? bytes start end (suffix : :u8vector))
  (let (from (fx- end (u8vector-length suffix)))
    (and (fx>= from start)
         (let same? ((i from))
           (or (fx= i end)
               (and (fx= (u8vector-ref bytes i) (u8vector-ref suffix (fx- i from)))
                    (same? (fx+ i 1))))))))

;; The index after the next `byte` in a buffer, within so many, or #f.
(def (index-after (in : byte-input) byte most)
  (alet (found (and byte (%find-byte in.items in.position (reach in most) byte)))
    (fx+ found 1)))

(def (reach (in : byte-input) most)
  (if (and most (fx< most (fx- in.limit in.position))) (fx+ in.position most) in.limit))

;; Moves input to `line`, at most through `byte` and at most so much. Gives how much.
(def (gather! (reader : BufferedReader) line byte most)
  (let (in (interface-instance-object reader))
    (if (byte-input? in)
      (using (in :- byte-input)
        (fill-input! in)
        (let ((start in.position) (end (or (index-after in byte most) (reach in most))))
          (set! in.position end)
          (put-items! line in.items start end)))
      (let (next (reader.read-u8))
        (if (fixnum? next) (put-byte! line next) 0)))))

;; Gives the text, and what has ended it: `separator`, `limit` or `eof`. `left` characters may
;; follow the index `counted`. Each takes a byte at least, so they are counted after as many bytes.
(def (read-long-line (reader : BufferedReader) separator last-byte dropped max-chars)
  (using (line (open-output-buffer #u8() #f very-small-buffer-size) : byte-output)
    (def (text-to end) (%utf8-decode line.items 0 end))
    (let more ((counted 0) (left max-chars) (most max-chars))
      (cond ((and last-byte (ends-with? line.items 0 line.position separator))
             (values (text-to (fx- line.position dropped)) 'separator))
            ((eq? left 0)
             (reader.put-back (u8vector->list (subu8vector line.items counted line.position)))
             (values (text-to counted) 'limit))
            ((eq? most 0)
             (let* ((whole (%utf8-boundary line.items counted line.position left))
                    (left (fx- left (string-length (%utf8-decode line.items counted whole)))))
               (more whole left left)))
            (else
             (let (count (gather! reader line last-byte most))
               (if (fx= count 0)
                 (values (text-to line.position) 'eof)
                 (more counted left (and most (fx- most count))))))))))

(def (separator-bytes separator)
  (cond ((eq? separator #\newline) #u8(10))
        ((equal? separator '(#\return #\newline)) #u8(13 10))
        (else (string->utf8 (separator->string separator)))))

;; `(finish text ending)` gives the result for a line without a separator.
(def (read-line-with (reader : BufferedReader) separator keep? max-chars finish)
  (let* ((separator (separator-bytes separator))
         (size (u8vector-length separator))
         (last-byte (and (fx> size 0) (u8vector-ref separator (fx- size 1))))
         (dropped (if keep? 0 size))
         (in (interface-instance-object reader))
         (end (and (byte-input? in) (fill-input! in) (index-after in last-byte max-chars))))
    (using (in :- byte-input)
      (if (and end (ends-with? in.items in.position end separator))
        (let (start in.position)
          (set! in.position end)
          (%utf8-decode in.items start (fx- end dropped)))
        (let-values (((text ending) (read-long-line reader separator last-byte dropped max-chars)))
          (if (eq? ending 'separator) text (finish text ending)))))))

;; The text up to the separator. Gives "" at the end of the input, and raises if no separator comes
;; within `max-chars`.
(defreader-ext (read-line reader (separator #\newline) (keep-separator? #f)
                          (max-chars :~ (maybe nonnegative-fixnum?) := #f))
  => :string
  (read-line-with reader separator keep-separator? max-chars
                  (lambda (text ending)
                    (if (eq? ending 'limit)
                      (raise-io-error read-line "the line is too long" max-chars: max-chars)
                      text))))

;; The text up to the separator. Gives the end-of-file object at the end of the input, and stops
;; after `max-chars` unless it is 0.
(defreader-ext (read-line-utf8 reader (separator #\newline) (keep-separator? #f)
                               (max-chars : :fixnum := 0))
  (read-line-with reader separator keep-separator? (and (fx> max-chars 0) max-chars)
                  (lambda (text ending) (if (string-empty? text) #!eof text))))

;; As `read-char`.
(defreader-ext (read-char-inline reader) (reader.read-char))
;; As `peek-char`.
(defreader-ext (peek-char-inline reader) (reader.peek-char))
;; As `read-char`.
(defreader-ext (read-char-utf8 reader) (reader.read-char))
;; As `peek-char`.
(defreader-ext (peek-char-utf8 reader) (reader.peek-char))
;; As `read-char!`.
(defreader-ext (read-char-utf8! reader) => :char (reader.read-char!))

;; As `read-string`. Puts the count in a box too.
(defreader-ext (read-string-utf8 reader (text : :string) (start 0) (end (string-length text))
                                 (need 0) (result :? :box := #f))
  => :fixnum
  (let (count (reader.read-string text start end need))
    (when result (set-box! result count))
    count))
