;; Writing numbers and UTF-8 to a BufferedWriter. Each gives how many bytes that took.
;; For the library's own use.
(import (only-in :jird/gerbil %utf8-encode!)
        :std/error :std/vector/floats ../interface ../buffers/items ../buffers/output
        ../buffers/extensions)

;; As `write-u8`, with no call where the writer is the library's own.
(defwriter-ext (write-u8-inline writer byte) => :fixnum
  (put-buffered byte-output? u8vector-set! writer byte (writer.write-u8 byte)))

;; The lowest `size` bytes of the two's complement, the high one first.
(defwriter-ext (write-uint writer (n : :integer) (size :~ nonnegative-fixnum? : :fixnum)) => :fixnum
  (do ((shift (fx* 8 (fx- size 1)) (fx- shift 8)))
      ((fx< shift 0) size)
    (writer.write-u8-inline
     (if (and (fixnum? n) (fx< shift 60))
       (fxand (fxarithmetic-shift-right n shift) #xff)
       (: (bitwise-and (arithmetic-shift n (fx- shift)) #xff) :fixnum)))))

;; As `write-uint`, which takes a negative integer too.
(defwriter-ext (write-sint writer n size) => :fixnum (writer.write-uint n size))
;; Writes the lowest byte of an integer.
(defwriter-ext (write-s8 writer n) => :fixnum (writer.write-uint n 1))
;; Writes the lowest two bytes of an integer, the high one first.
(defwriter-ext (write-u16 writer n) => :fixnum (writer.write-uint n 2))
;; Writes the lowest two bytes of an integer, the high one first.
(defwriter-ext (write-s16 writer n) => :fixnum (writer.write-uint n 2))
;; Writes the lowest four bytes of an integer, the high one first.
(defwriter-ext (write-u32 writer n) => :fixnum (writer.write-uint n 4))
;; Writes the lowest four bytes of an integer, the high one first.
(defwriter-ext (write-s32 writer n) => :fixnum (writer.write-uint n 4))
;; Writes the lowest eight bytes of an integer, the high one first.
(defwriter-ext (write-u64 writer n) => :fixnum (writer.write-uint n 8))
;; Writes the lowest eight bytes of an integer, the high one first.
(defwriter-ext (write-s64 writer n) => :fixnum (writer.write-uint n 8))

(def (write-float (writer : BufferedWriter) x size)
  (let (bytes (make-u8vector size))
    (float-set! bytes 0 x 'little size)
    (writer.write bytes)))

;; Writes a float of four bytes, the low one first.
(defwriter-ext (write-f32 writer (x : :flonum)) => :fixnum (write-float writer x 4))
;; Writes a float of eight bytes, the low one first.
(defwriter-ext (write-f64 writer (x : :flonum)) => :fixnum (write-float writer x 8))

;; Seven bits to a byte, the low ones first.
(defwriter-ext (write-varuint writer (n :~ (lambda (n) (>= n 0)) : :integer) (max-bits 64))
  => :fixnum
  (when (and max-bits (fx> (integer-length n) max-bits))
    (raise-io-error write-varuint "the number has too many bits" max-bits: max-bits))
  (let more ((n n) (count 1))
    (cond ((< n #x80) (writer.write-u8-inline n) count)
          (else (writer.write-u8-inline (fxior #x80 (bitwise-and n #x7f)))
                (more (arithmetic-shift n -7) (fx+ count 1))))))

;; As a varuint, with the sign in the lowest bit.
(defwriter-ext (write-varint writer (n : :integer) (max-bits 64)) => :fixnum
  (writer.write-varuint (if (< n 0) (bitwise-not (* 2 n)) (* 2 n)) max-bits))

;; Each step encodes as many characters as are sure to fit.
(def (put-text! (out : byte-output) text start end) => :fixnum
  (let more ((start start) (total 0))
    (when (and (fx< (fx- out.limit out.position) 4) (fx< start end)) (make-room! out 4))
    (let* ((from out.position)
           (stop (fxmin end (fx+ start (fxquotient (fxmax 0 (fx- out.limit from)) 4)))))
      (set! out.position (%utf8-encode! text start stop out.items from))
      (let (total (fx+ total (fx- out.position from)))
        (if (fx< stop end) (more stop total) total)))))

;; Writes the UTF-8 of a range of the text.
(defwriter-ext (write-string writer (text : :string) (start :~ nonnegative-fixnum? : :fixnum := 0)
                             (end :~ (in-range-inclusive? start (string-length text)) : :fixnum
                                  := (string-length text)))
  => :fixnum
  (let (out (interface-instance-object writer))
    (if (byte-output? out)
      (put-text! out text start end)
      (writer.write (string->utf8 text start end)))))

(def (write-code (writer : BufferedWriter) (code : :fixnum)) => :fixnum
  (defrule (put! mark shift)
    (writer.write-u8-inline (fxior mark (fxand (fxarithmetic-shift-right code shift) #x3f))))
  (cond ((fx< code #x80) (writer.write-u8 code))
        ((fx< code #x800) (put! #xc0 6) (put! #x80 0) 2)
        ((fx< code #x10000) (put! #xe0 12) (put! #x80 6) (put! #x80 0) 3)
        (else (put! #xf0 18) (put! #x80 12) (put! #x80 6) (put! #x80 0) 4)))

;; Writes the UTF-8 of a character.
(defwriter-ext (write-char writer (char : :char)) => :fixnum
  (let (code (char->integer char))
    (if (fx< code #x80)
      (put-buffered byte-output? u8vector-set! writer code (write-code writer code))
      (write-code writer code))))

;; Writes the text and a separator, which is a character, a list of them, or #f.
(defwriter-ext (write-line writer text (separator #\newline)) => :fixnum
  (let (count (writer.write-string text))
    (fx+ count (if (char? separator)
                 (writer.write-char separator)
                 (writer.write-string (separator->string separator))))))

;; Writes the integer in decimal.
(defwriter-ext (write-digits writer (n : :integer)) => :fixnum
  (writer.write-string (number->string n)))

;; As `write-char`.
(defwriter-ext (write-char-inline writer char) => :fixnum (writer.write-char char))
;; As `write-char`.
(defwriter-ext (write-char-utf8 writer char) => :fixnum (writer.write-char char))

;; As `write-string`.
(defwriter-ext (write-string-utf8 writer (text : :string) (start 0) (end (string-length text)))
  => :fixnum
  (writer.write-string text start end))

;; As `write-line`.
(defwriter-ext (write-line-utf8 writer text (separator #\newline)) => :fixnum
  (writer.write-line text separator))
