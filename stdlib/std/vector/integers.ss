;; Integers of any size in u8vectors. A store keeps only the low bytes of what does not fit.
;; For the library's own use.
(import :std/error :std/misc/number)
(export endianness big little native native-endianness
        u8vector-uint-ref u8vector-sint-ref u8vector-uint-set!
        (rename: u8vector-uint-set! u8vector-sint-set!)
        u8vector->uint u8vector->sint uint->u8vector sint->u8vector
        u8vector->uint-list u8vector->sint-list
        uint-list->u8vector (rename: uint-list->u8vector sint-list->u8vector))

(def big 'big)
(def little 'little)
(def native 'native)

;; The byte order of every target.
(def native-endianness 'little)

;; (endianness name)
;; The byte order `big`, `little` or `native`.
(defrules endianness (big little native)
  ((_ big) 'big)
  ((_ little) 'little)
  ((_ native) 'native))

(def (big-endian? order)
  (case order
    ((big) #t)
    ((little native) #f)
    (else (raise-bad-argument order "endianness: big, little or native" order))))

(def (check-span bytes at size)
  (unless (and (fx>= at 0) (fx>= size 0) (fx<= size (fx- (u8vector-length bytes) at)))
    (raise-bad-argument at "index and size within the u8vector" at size)))

;; In these two, `low` is the index of the lowest byte, and `step` leads to the next higher. Long
;; integers go by halves, since a shift for each byte would take quadratic time.
(def (gather bytes low step size)
  (if (fx<= size 7)
    (let loop ((i (fx- size 1)) (n 0))
      (if (fx< i 0)
        n
        (loop (fx- i 1) (fxior (fxwraparithmetic-shift-left n 8)
                               (u8vector-ref bytes (fx+ low (fx* i step)))))))
    (let (part (half size))
      (+ (gather bytes low step part)
         (arithmetic-shift (gather bytes (+ low (* part step)) step (- size part)) (* part 8))))))

(def (scatter! bytes low step size n)
  (if (or (fixnum? n) (fx<= size 1))
    (do ((i 0 (fx+ i 1)) (n n (arithmetic-shift n -8))) ((fx>= i size))
      (u8vector-set! bytes (fx+ low (fx* i step)) (bitwise-and n 255)))
    (let (part (half size))
      (scatter! bytes low step part (normalize-uint n (* part 8)))
      (scatter! bytes (+ low (* part step)) step (- size part) (arithmetic-shift n (* part -8))))))

;; The unsigned integer in so many bytes from an index on.
(def (u8vector-uint-ref (bytes : :u8vector) (at : :fixnum) order (size : :fixnum)) => :integer
  (check-span bytes at size)
  (if (big-endian? order) (gather bytes (fx+ at size -1) -1 size) (gather bytes at 1 size)))

;; The signed integer in so many bytes from an index on.
(def (u8vector-sint-ref (bytes : :u8vector) (at : :fixnum) order (size : :fixnum)) => :integer
  (normalize-sint (u8vector-uint-ref bytes at order size) (* size 8)))

;; Stores the low bytes of an integer from an index on.
(def (u8vector-uint-set! (bytes : :u8vector) (at : :fixnum) (n : :integer) order (size : :fixnum))
  => :void
  (check-span bytes at size)
  (if (big-endian? order)
    (scatter! bytes (fx+ at size -1) -1 size n)
    (scatter! bytes at 1 size n)))

;; The unsigned integer in the bytes, or in the first so many.
(def (u8vector->uint (bytes : :u8vector) (order 'big) (size (u8vector-length bytes))) => :integer
  (u8vector-uint-ref bytes 0 order size))

;; The signed integer in the bytes, or in the first so many.
(def (u8vector->sint (bytes : :u8vector) (order 'big) (size (u8vector-length bytes))) => :integer
  (u8vector-sint-ref bytes 0 order size))

;; The bytes of an integer with its sign, by default as few as it needs.
(def (sint->u8vector (n : :integer) (order 'big) (size (sint-length-in-u8 n))) => :u8vector
  (let (bytes (make-u8vector size))
    (u8vector-uint-set! bytes 0 n order size)
    bytes))

;; The bytes of an unsigned integer, by default as few as it needs.
(def (uint->u8vector (n :~ uint?) (order 'big) (size (uint-length-in-u8 n))) => :u8vector
  (sint->u8vector n order size))

(def (decode-all decode bytes order size)
  (unless (and (positive? size) (divides? size (u8vector-length bytes)))
    (raise-bad-argument size "size that divides the length" size (u8vector-length bytes)))
  (list-tabulate (quotient (u8vector-length bytes) size)
                 (lambda (i) (decode bytes (* i size) order size))))

;; The unsigned integers, of so many bytes each.
(def (u8vector->uint-list (bytes : :u8vector) order (size : :fixnum)) => :list
  (decode-all u8vector-uint-ref bytes order size))

;; The signed integers, of so many bytes each.
(def (u8vector->sint-list (bytes : :u8vector) order (size : :fixnum)) => :list
  (decode-all u8vector-sint-ref bytes order size))

;; The integers in a row, with so many bytes for each.
(def (uint-list->u8vector (integers : :list) order (size : :fixnum)) => :u8vector
  (let (bytes (make-u8vector (* size (length integers))))
    (fold (lambda (n at) (u8vector-uint-set! bytes at n order size) (+ at size)) 0 integers)
    bytes))
