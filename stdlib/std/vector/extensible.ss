;; Vectors of values, bytes and bits that grow. The fill pointer says how much of one is in use, but
;; an index may be anywhere in its storage.
;;
;; Where `extend` is #t, storage that is too small doubles. Where it is a positive fixnum, the
;; storage gets that much room to spare. Otherwise the operation gives #f.
(import (only-in :gerbil/core/scheduler %atomically) :std/error :std/misc/number ./integers)
(export make-ExtensibleVector ExtensibleVector ExtensibleVector? ExtensibleVector-fill-pointer
        vector->ExtensibleVector ExtensibleVector->vector list->ExtensibleVector
        ExtensibleVector->list ExtensibleVector-ref ExtensibleVector-set! ExtensibleVector-extend!
        ExtensibleVector-push! memoize-recursive-sequence
        (rename: ExtensibleVector-set! ExtensibleVector-ref-set!)
        (rename: resize-vector! ExtensibleVector-fill-pointer-set!)

        make-ExtensibleU8Vector ExtensibleU8Vector ExtensibleU8Vector?
        ExtensibleU8Vector-fill-pointer u8vector->ExtensibleU8Vector ExtensibleU8Vector->u8vector
        string->ExtensibleU8Vector ExtensibleU8Vector-ref ExtensibleU8Vector-set!
        ExtensibleU8Vector-extend! ExtensibleU8Vector-push!
        (rename: ExtensibleU8Vector-set! ExtensibleU8Vector-ref-set!)
        (rename: resize-bytes! ExtensibleU8Vector-fill-pointer-set!)

        make-ExtensibleBitVector ExtensibleBitVector ExtensibleBitVector?
        ExtensibleBitVector-fill-pointer bits->ExtensibleBitVector ExtensibleBitVector->bits
        ExtensibleBitVector-set? ExtensibleBitVector-ref ExtensibleBitVector-set!
        ExtensibleBitVector-extend! ExtensibleBitVector-push!
        (rename: ExtensibleBitVector-set! ExtensibleBitVector-ref-set!)
        (rename: resize-bits! ExtensibleBitVector-fill-pointer-set!))

(defrule (define-extensible Class Storage capacity-of)
  (begin
    (defstruct Class (storage fill-pointer) final: #t transparent: #t constructor: :init!)
    (defmethod {:init! Class}
      (lambda (self (storage : Storage) (size : :fixnum))
        (check-argument (<= 0 size (capacity-of storage)) "fill pointer within the storage" size)
        (struct-instance-init! self storage size)))))

(def (bit-capacity bytes) (* 8 (u8vector-length bytes)))

(define-extensible ExtensibleVector :vector vector-length)
(define-extensible ExtensibleU8Vector :u8vector u8vector-length)
(define-extensible ExtensibleBitVector :u8vector bit-capacity)

(def (grown-capacity size extend)
  (cond ((eq? extend #t) (arithmetic-shift 1 (max 4 (integer-length size))))
        ((and (fixnum? extend) (positive? extend)) (+ size extend))
        (else #f)))

(defrule (resize! (fill-pointer e) capacity extend! size fill extend)
  (and (or (fx<= size capacity)
           (alet (wanted (grown-capacity size extend)) (extend! e wanted fill) #t))
       (begin (set! (fill-pointer e) size) size)))

;; Values.

;; A full one, whose storage is this vector until it grows.
(def (vector->ExtensibleVector (items : :vector)) => ExtensibleVector
  (ExtensibleVector items (vector-length items)))

;; A full one, with these elements.
(def (list->ExtensibleVector (items : :list)) => ExtensibleVector
  (vector->ExtensibleVector (list->vector items)))

;; A copy of the elements below its fill pointer.
(def (ExtensibleVector->vector (e : ExtensibleVector)) => :vector
  (vector-copy e.storage 0 e.fill-pointer))

;; The elements below its fill pointer.
(def (ExtensibleVector->list (e : ExtensibleVector)) => :list
  (vector->list e.storage 0 e.fill-pointer))

(defrule (checked-index index size)
  (if (and (fx>= index 0) (fx< index size))
    index
    (raise-bad-argument index "index in range" index size)))

;; The element at an index of its storage.
(def (ExtensibleVector-ref (e : ExtensibleVector) (i : :fixnum))
  (vector-ref e.storage (checked-index i (vector-length e.storage))))

;; Replaces the element at an index of its storage.
(def (ExtensibleVector-set! (e : ExtensibleVector) (i : :fixnum) item) => :void
  (vector-set! e.storage (checked-index i (vector-length e.storage)) item))

;; Makes its storage hold so many elements.
(def (ExtensibleVector-extend! (e : ExtensibleVector) (capacity :~ nonnegative-fixnum?) (fill #f))
  (when (> capacity (vector-length e.storage))
    (let (storage (make-vector capacity fill))
      (vector-copy! storage 0 e.storage)
      (set! e.storage storage))))

;; Sets its fill pointer. `extend` says whether, or by how much, the storage may grow.
(def (resize-vector! (e : ExtensibleVector) (size :~ nonnegative-fixnum?) (fill #f) (extend #t))
  => (Maybe :fixnum)
  (resize! (ExtensibleVector-fill-pointer e) (vector-length e.storage) ExtensibleVector-extend!
           size fill extend))

;; Adds an item at the fill pointer, and gives its index, or #f if it may not grow.
(def (ExtensibleVector-push! (e : ExtensibleVector) item (fill #f) (extend #t)) => (Maybe :fixnum)
  (let (at e.fill-pointer)
    (and (resize-vector! e (fx+ at 1) fill extend) (begin (vector-set! e.storage at item) at))))

;; A procedure that gives `(term n)` and remembers it. `term` may call it for lower numbers.
(def (memoize-recursive-sequence (term : :procedure) init: (first-terms : :list := '())
                                 cache: (cache : ExtensibleVector
                                               := (list->ExtensibleVector first-terms)))
  (lambda ((n :~ nonnegative-fixnum?))
    (while (<= cache.fill-pointer n)
      (let* ((at cache.fill-pointer) (value (term at)))
        (%atomically (when (= at cache.fill-pointer) (ExtensibleVector-push! cache value)))))
    (vector-ref cache.storage n)))

;; Bytes.

;; A full one, whose storage is this u8vector until it grows.
(def (u8vector->ExtensibleU8Vector (bytes : :u8vector)) => ExtensibleU8Vector
  (ExtensibleU8Vector bytes (u8vector-length bytes)))

;; A full one, with the UTF-8 of the text.
(def (string->ExtensibleU8Vector (text : :string)) => ExtensibleU8Vector
  (u8vector->ExtensibleU8Vector (string->utf8 text)))

;; A copy of the elements below its fill pointer.
(def (ExtensibleU8Vector->u8vector (e : ExtensibleU8Vector)) => :u8vector
  (subu8vector e.storage 0 e.fill-pointer))

;; The element at an index of its storage.
(def (ExtensibleU8Vector-ref (e : ExtensibleU8Vector) (i : :fixnum)) => :fixnum
  (u8vector-ref e.storage (checked-index i (u8vector-length e.storage))))

;; Replaces the element at an index of its storage.
(def (ExtensibleU8Vector-set! (e : ExtensibleU8Vector) (i : :fixnum) (byte :~ byte?)) => :void
  (u8vector-set! e.storage (checked-index i (u8vector-length e.storage)) byte))

(def (byte? value) (and (fixnum? value) (fx<= 0 value 255)))

(def (padded bytes size fill)
  (if (> size (u8vector-length bytes))
    (let (longer (make-u8vector size fill))
      (u8vector-copy! longer 0 bytes)
      longer)
    bytes))

;; Makes its storage hold so many bytes.
(def (ExtensibleU8Vector-extend! (e : ExtensibleU8Vector) (capacity :~ nonnegative-fixnum?)
                                 (fill :~ byte? := 0))
  (set! e.storage (padded e.storage capacity fill)))

;; Sets its fill pointer. `extend` says whether, or by how much, the storage may grow.
(def (resize-bytes! (e : ExtensibleU8Vector) (size :~ nonnegative-fixnum?) (fill 0) (extend #t))
  (resize! (ExtensibleU8Vector-fill-pointer e) (u8vector-length e.storage)
           ExtensibleU8Vector-extend! size fill extend))

;; Takes a byte, a u8vector, or a string, which it adds as UTF-8.
(def (ExtensibleU8Vector-push! (e : ExtensibleU8Vector) (item :~ (? (or byte? u8vector? string?)))
                               (fill 0) (extend #t))
  (let ((at e.fill-pointer) (item (if (string? item) (string->utf8 item) item)))
    (and (resize-bytes! e (fx+ at (if (fixnum? item) 1 (u8vector-length item))) fill extend)
         (begin (if (fixnum? item)
                  (u8vector-set! e.storage at item)
                  (u8vector-copy! e.storage at item))
                at))))

;; Bits, from the lowest of each byte up.

(def (bit? value) (or (eq? value 0) (eq? value 1)))

;; One with so many of the low bits of an integer.
(def (bits->ExtensibleBitVector (bits : :integer) (size :~ nonnegative-fixnum?))
  (ExtensibleBitVector (sint->u8vector bits little (n-bits->n-u8 size)) size))

;; The integer that has the bits below its fill pointer.
(def (ExtensibleBitVector->bits (e : ExtensibleBitVector)) => :integer
  (normalize-uint (u8vector->uint e.storage little (n-bits->n-u8 e.fill-pointer)) e.fill-pointer))

(def (byte-of-bit bytes i) (fxarithmetic-shift-right (checked-index i (bit-capacity bytes)) 3))

;; The bit at an index of its storage, as 0 or 1.
(def (ExtensibleBitVector-ref (e : ExtensibleBitVector) (i : :fixnum)) => :fixnum
  (fxand (fxarithmetic-shift-right (u8vector-ref e.storage (byte-of-bit e.storage i)) (fxand i 7))
         1))

;; Whether the bit at an index is 1.
(def (ExtensibleBitVector-set? (e : ExtensibleBitVector) (i : :fixnum)) => :boolean
  (eq? (ExtensibleBitVector-ref e i) 1))

;; Stores 0 or 1 at an index of its storage.
(def (ExtensibleBitVector-set! (e : ExtensibleBitVector) (i : :fixnum) (bit :~ bit?)) => :void
  (let* ((at (byte-of-bit e.storage i))
         (mask (fxarithmetic-shift-left 1 (fxand i 7)))
         (byte (u8vector-ref e.storage at)))
    (u8vector-set! e.storage at (if (eq? bit 1) (fxior byte mask) (fxand byte (fxnot mask))))))

;; Makes its storage hold so many bits.
(def (ExtensibleBitVector-extend! (e : ExtensibleBitVector) (capacity :~ nonnegative-fixnum?)
                                  (fill :~ bit? := 0))
  (set! e.storage (padded e.storage (n-bits->n-u8 capacity) (* fill 255))))

;; Sets its fill pointer. `extend` says whether, or by how much, the storage may grow.
(def (resize-bits! (e : ExtensibleBitVector) (size :~ nonnegative-fixnum?) (fill 0) (extend #t))
  => (Maybe :fixnum)
  (resize! (ExtensibleBitVector-fill-pointer e) (bit-capacity e.storage)
           ExtensibleBitVector-extend! size fill extend))

;; Adds a bit at the fill pointer, and gives its index, or #f if it may not grow.
(def (ExtensibleBitVector-push! (e : ExtensibleBitVector) (bit :~ bit?) (fill 0) (extend #t))
  => (Maybe :fixnum)
  (let (at e.fill-pointer)
    (and (resize-bits! e (fx+ at 1) fill extend) (begin (ExtensibleBitVector-set! e at bit) at))))
