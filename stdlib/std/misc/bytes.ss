;; Numbers in u8vectors, and other utilities for them. Each has a `bytevector` name too.
(import :std/error :std/vector/integers :std/vector/floats)
(export (except-out #t alias-all define-fixed define-widths hex-digit hex-digits)
        (import: :std/vector/integers) u8vector-swap! bytevector-u8-ref bytevector-u8-set!
        (rename: u8vector-swap! &u8vector-swap!) (rename: u8vector-swap! bytevector-swap!))

(defrule (alias-all (new old) ...) (begin (defalias new old) ...))

;; The accessors of one type. `read` takes a vector, an index, a byte order and a size, and
;; `write` also a value before the order.
(defrule (define-fixed type long-type read write size)
  (with-id ((ref type "u8vector-" type "-ref") (set type "u8vector-" type "-set!")
            (native-ref type "u8vector-" type "-native-ref")
            (native-set type "u8vector-" type "-native-set!")
            (raw-ref type "&u8vector-" type "-ref/native")
            (raw-set type "&u8vector-" type "-set!/native")
            (long-ref type "bytevector-" long-type "-ref")
            (long-set type "bytevector-" long-type "-set!")
            (long-native-ref type "bytevector-" long-type "-native-ref")
            (long-native-set type "bytevector-" long-type "-native-set!"))
    ;; The number at an index, in the byte order `big` or `little`.
    (def (ref (bytes : :u8vector) (at : :fixnum) order) (read bytes at order size))
    ;; Stores a number at an index, in the byte order `big` or `little`.
    (def (set (bytes : :u8vector) (at : :fixnum) value order) (write bytes at value order size))
    ;; The number at an index, with its low byte first.
    (def (native-ref bytes at) (ref bytes at 'little))
    ;; Stores a number at an index, with its low byte first.
    (def (native-set bytes at value) (set bytes at value 'little))
    (alias-all (raw-ref native-ref) (raw-set native-set) (long-ref ref) (long-set set)
               (long-native-ref native-ref) (long-native-set native-set))))

(defrule (define-widths (unsigned signed size) ...)
  (begin (define-fixed unsigned unsigned u8vector-uint-ref u8vector-uint-set! size) ...
         (define-fixed signed signed u8vector-sint-ref u8vector-sint-set! size) ...))

(define-widths (u16 s16 2) (u32 s32 4) (u64 s64 8))
(define-fixed float ieee-single float-ref float-set! 4)
(define-fixed double ieee-double float-ref float-set! 8)

;; The byte at an index, as a signed number.
(def (u8vector-s8-ref bytes at) (u8vector-sint-ref bytes at 'little 1))
;; Stores the lowest byte of an integer at an index.
(def (u8vector-s8-set! bytes at n) (u8vector-sint-set! bytes at n 'little 1))

;; The integer in so many bytes, the high one first.
(def (&u8vector-uint-ref/be bytes at size) (u8vector-uint-ref bytes at 'big size))
;; The integer in so many bytes, the low one first.
(def (&u8vector-uint-ref/le bytes at size) (u8vector-uint-ref bytes at 'little size))
;; The integer in so many bytes, the high one first.
(def (&u8vector-sint-ref/be bytes at size) (u8vector-sint-ref bytes at 'big size))
;; The integer in so many bytes, the low one first.
(def (&u8vector-sint-ref/le bytes at size) (u8vector-sint-ref bytes at 'little size))
;; Stores an integer in so many bytes, the high one first.
(def (&u8vector-uint-set!/be bytes at n size) (u8vector-uint-set! bytes at n 'big size))
;; Stores an integer in so many bytes, the low one first.
(def (&u8vector-uint-set!/le bytes at n size) (u8vector-uint-set! bytes at n 'little size))

;; A new u8vector of `(byte-at index)` for each index.
(def (u8vector-init! (size : :fixnum) (byte-at : :procedure)) => :u8vector
  (let (bytes (make-u8vector size))
    (do ((i 0 (+ i 1))) ((>= i size) bytes)
      (u8vector-set! bytes i (byte-at i)))))

;; Whether all the bytes pass the test.
(def (u8vector-every (holds? : :procedure) (bytes : :u8vector))
  (let loop ((i 0))
    (or (= i (u8vector-length bytes)) (and (holds? (u8vector-ref bytes i)) (loop (+ i 1))))))

;; Reverses the bytes in place.
(def (u8vector-reverse! (bytes : :u8vector)) => :void
  (do ((i 0 (+ i 1)) (j (- (u8vector-length bytes) 1) (- j 1))) ((>= i j))
    (u8vector-swap! bytes i j)))

;; A copy with the bytes in reverse order.
(def (u8vector-reverse (bytes : :u8vector)) => :u8vector
  (let (copy (u8vector-copy bytes))
    (u8vector-reverse! copy)
    copy))

(def hex-digits "0123456789ABCDEF")

;; Two upper-case hexadecimal digits for each byte, with a delimiter between them.
(def (u8vector->bytestring (bytes : :u8vector) (delimiter :? :char := #\space)) => :string
  (let* ((size (u8vector-length bytes))
         (stride (if delimiter 3 2))
         (text (make-string (max 0 (+ (* stride (- size 1)) 2)) (or delimiter #\space))))
    (do ((i 0 (+ i 1))) ((= i size) text)
      (let (byte (u8vector-ref bytes i))
        (string-set! text (* i stride) (string-ref hex-digits (quotient byte 16)))
        (string-set! text (+ (* i stride) 1) (string-ref hex-digits (remainder byte 16)))))))

(def (hex-digit text at)
  (or (string-index hex-digits (char-upcase (string-ref text at)))
      (raise-bad-argument bytestring->u8vector "hexadecimal digit" text at)))

;; The reverse of `u8vector->bytestring`.
(def (bytestring->u8vector (text : :string) (delimiter :? :char := #\space)) => :u8vector
  (let* ((stride (if delimiter 3 2))
         (size (quotient (+ (string-length text) stride -2) stride)))
    (unless (= (string-length text) (max 0 (+ (* stride (- size 1)) 2)))
      (raise-bad-argument bytestring->u8vector "two digits for each byte" text))
    (u8vector-init! size
                    (lambda (i)
                      (let (at (* i stride))
                        (when (and delimiter (> i 0)
                                   (not (char=? (string-ref text (- at 1)) delimiter)))
                          (raise-bad-argument bytestring->u8vector "delimiter" text (- at 1)))
                        (+ (* 16 (hex-digit text at)) (hex-digit text (+ at 1))))))))

(alias-all
 (&u8vector-s8-ref u8vector-s8-ref) (&u8vector-s8-set! u8vector-s8-set!)
 (&u8vector-sint-set!/be &u8vector-uint-set!/be) (&u8vector-sint-set!/le &u8vector-uint-set!/le)
 (bytevector-s8-ref u8vector-s8-ref) (bytevector-s8-set! u8vector-s8-set!)
 (bytevector-uint-ref u8vector-uint-ref) (bytevector-uint-set! u8vector-uint-set!)
 (bytevector-sint-ref u8vector-sint-ref) (bytevector-sint-set! u8vector-sint-set!)
 (bytevector->uint-list u8vector->uint-list) (bytevector->sint-list u8vector->sint-list)
 (uint-list->bytevector uint-list->u8vector) (sint-list->bytevector sint-list->u8vector)
 (bytevector->uint u8vector->uint) (uint->bytevector uint->u8vector)
 (bytevector->sint u8vector->sint) (sint->bytevector sint->u8vector)
 (bytevector-reverse! u8vector-reverse!) (bytevector-reverse u8vector-reverse)
 (bytevector->bytestring u8vector->bytestring) (bytestring->bytevector bytestring->u8vector)
 (bytevector-init! u8vector-init!))
