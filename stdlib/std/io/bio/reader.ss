;; Reading numbers from a BufferedReader. Those of a fixed size have their high byte first.
;; For the library's own use.
(import :std/error :std/vector/floats ../interface ../buffers/input ../buffers/extensions)

;; As `read-u8`, with no call where the reader is the library's own.
(defreader-ext (read-u8-inline reader)
  (if-buffered-byte (byte consume!) reader (begin (consume!) byte) (reader.read-u8)))

;; As `peek-u8`, with no call where the reader is the library's own.
(defreader-ext (peek-u8-inline reader)
  (if-buffered-byte (byte consume!) reader byte (reader.peek-u8)))

;; The next byte. It raises at the end of the input, as the readers of numbers do.
(defreader-ext (read-u8! reader) => :fixnum
  (let (byte (reader.read-u8-inline))
    (if (fixnum? byte) byte (raise-premature-end-of-input read-u8!))))

;; As `read-u8!`, with no call for a byte that is at hand.
(defrule (next-byte! reader)
  (if-buffered-byte (byte consume!) reader (begin (consume!) byte)
                    (&BufferedReader-read-u8! reader)))

;; An unsigned integer of so many bytes, the high one first.
(defreader-ext (read-uint reader (size : :fixnum)) => :integer
  (do ((left size (fx- left 1))
       (n 0 (+ (* n 256) (next-byte! reader))))
      ((fx<= left 0) n)))

;; A signed integer of so many bytes, the high one first.
(defreader-ext (read-sint reader (size : :fixnum)) => :integer
  (let ((n (reader.read-uint size)) (bits (fx* 8 size)))
    (if (fx< (integer-length n) bits) n (- n (arithmetic-shift 1 bits)))))

;; A signed integer of one byte.
(defreader-ext (read-s8 reader) => :integer (reader.read-sint 1))
;; An unsigned integer of two bytes, the high one first.
(defreader-ext (read-u16 reader) => :integer (reader.read-uint 2))
;; A signed integer of two bytes, the high one first.
(defreader-ext (read-s16 reader) => :integer (reader.read-sint 2))
;; An unsigned integer of four bytes, the high one first.
(defreader-ext (read-u32 reader) => :integer (reader.read-uint 4))
;; A signed integer of four bytes, the high one first.
(defreader-ext (read-s32 reader) => :integer (reader.read-sint 4))
;; An unsigned integer of eight bytes, the high one first.
(defreader-ext (read-u64 reader) => :integer (reader.read-uint 8))
;; A signed integer of eight bytes, the high one first.
(defreader-ext (read-s64 reader) => :integer (reader.read-sint 8))

(def (read-float (reader : BufferedReader) size)
  (let (bytes (make-u8vector size))
    (reader.read bytes 0 size size)
    (float-ref bytes 0 'little size)))

;; A float of four bytes, the low one first.
(defreader-ext (read-f32 reader) => :flonum (read-float reader 4))
;; A float of eight bytes, the low one first.
(defreader-ext (read-f64 reader) => :flonum (read-float reader 8))

;; An unsigned integer of any size. Seven bits to a byte, the low ones first. `max-bits` may be #f.
(defreader-ext (read-varuint reader (max-bits 64)) => :integer
  (let more ((n 0) (shift 0))
    (let* ((byte (next-byte! reader))
           (n (+ n (arithmetic-shift (fxand byte #x7f) shift)))
           (last? (fx< byte #x80)))
      (cond ((and max-bits (fx> (fx+ shift (if last? (fxlength byte) 8)) max-bits))
             (raise-io-error read-varuint "the number has too many bits" max-bits: max-bits))
            (last? n)
            (else (more n (fx+ shift 7)))))))

;; A varuint whose lowest bit is the sign.
(defreader-ext (read-varint reader (max-bits 64)) => :integer
  (let (n (reader.read-varuint max-bits))
    (if (odd? n) (bitwise-not (arithmetic-shift n -1)) (arithmetic-shift n -1))))

;; A decimal integer, perhaps after a minus.
(defreader-ext (read-digits reader) => :integer
  (let more ((chars []))
    (let (byte (reader.peek-u8-inline))
      (if (and (fixnum? byte) (or (fx<= 48 byte 57) (and (null? chars) (fx= byte 45))))
        (more (cons (integer->char (reader.read-u8!)) chars))
        (or (string->number (list->string (reverse! chars)))
            (raise-io-error read-digits "expected a digit" byte))))))

;; Reads only what is in the buffer, and gives how much that was.
(defreader-ext (read-available-into reader (bytes : :u8vector) (start : :fixnum := 0) (end #f))
  => :fixnum
  (reader.read bytes start (fxmin (or end (u8vector-length bytes)) (fx+ start (reader.available)))))

;; The bytes that are in the buffer.
(defreader-ext (read-available reader (start : :fixnum := 0) (end #f)) => :u8vector
  (let* ((size (reader.available))
         (bytes (make-u8vector (if end (fxmin (fx- end start) size) size))))
    (reader.read bytes)
    bytes))
