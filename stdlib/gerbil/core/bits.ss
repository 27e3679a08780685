;; Exact integers as strings of bits: Gambit's operations and those of SRFI 151.
prelude: :gerbil/core/base
(export #t (rename: bitwise-if bitwise-merge) (rename: any-bit-set? any-bits-set?)
        (rename: every-bit-set? all-bits-set?))

(%define-folding bitwise-and %bitwise-and (() -1) (((n : :integer)) n))
(%define-folding bitwise-ior %bitwise-ior (() 0) (((n : :integer)) n))
(%define-folding bitwise-xor %bitwise-xor (() 0) (((n : :integer)) n))

;; The complement of `n`, which is -1 - n.
(def (bitwise-not n) (bitwise-xor n -1))
;; The complement of their `and`.
(def (bitwise-nand a b) (bitwise-not (bitwise-and a b)))
;; The complement of their `or`.
(def (bitwise-nor a b) (bitwise-not (bitwise-ior a b)))

;; The `and` of the complement of `a`, and `b`.
(def (bitwise-andc1 a b) (bitwise-and (bitwise-not a) b))

;; The `and` of `a`, and the complement of `b`.
(def (bitwise-andc2 a b) (bitwise-and a (bitwise-not b)))

;; The `or` of the complement of `a`, and `b`.
(def (bitwise-orc1 a b) (bitwise-ior (bitwise-not a) b))

;; The `or` of `a`, and the complement of `b`.
(def (bitwise-orc2 a b) (bitwise-ior a (bitwise-not b)))

;; For two integers, the bits in which they agree.
(def (bitwise-eqv . integers)
  (let ((differences (%apply bitwise-xor integers)))
    (if (even? (length integers)) (bitwise-not differences) differences)))

(def (%blend mask ones zeros) (bitwise-xor zeros (bitwise-and mask (bitwise-xor ones zeros))))

;; The bits of `ones` where the mask has a 1, and of `zeros` elsewhere.
(def (bitwise-if mask ones zeros) (%blend mask ones zeros))

;; Whether `n` has any bit of the mask.
(def (any-bit-set? mask n) (not (eq? (bitwise-and mask n) 0)))

;; Whether `n` has all the bits of the mask.
(def (every-bit-set? mask n) (= (bitwise-and mask n) mask))

(def (%ones (count : :natural)) (- (arithmetic-shift 1 count) 1))
(def (%mask (start : :natural) (end : :natural)) (arithmetic-shift (%ones (- end start)) start))
(def (%field n (start : :natural) (end : :natural))
  (bitwise-and (arithmetic-shift n (- start)) (%ones (- end start))))
(def (%with-field n start end field) (%blend (%mask start end) (arithmetic-shift field start) n))

;; `n` with the bit at an index set or cleared.
(def (copy-bit (index : :natural) n (bit : :boolean))
  (%with-field n index (+ index 1) (if bit 1 0)))

;; `n` with two bits exchanged.
(def (bit-swap (i : :natural) (j : :natural) (n : :integer))
  (copy-bit i (copy-bit j n (bit-set? i n)) (bit-set? j n)))

;; The bits from `start` up to `end`, shifted down.
(def (bit-field n start end) (%field n start end))
;; Whether any bit from `start` up to `end` is set.
(def (bit-field-any? n start end) (not (eq? (%field n start end) 0)))
;; Whether every bit from `start` up to `end` is set.
(def (bit-field-every? n start end) (eq? (%field (bitwise-not n) start end) 0))
;; `n` with its bits from `start` up to `end` cleared.
(def (bit-field-clear n start end) (%with-field n start end 0))
;; `n` with its bits from `start` up to `end` set.
(def (bit-field-set n start end) (%with-field n start end -1))

;; `n` with the low bits of `field` from `start` up to `end`.
(def (bit-field-replace n field start end) (%with-field n start end field))

;; `n` with the bits that `source` has from `start` up to `end`.
(def (bit-field-replace-same n source start end) (%blend (%mask start end) source n))

;; `n` with its bits from `start` up to `end` rotated towards the high end.
(def (bit-field-rotate n (count : :integer) start end)
  (let* ((field (%field n start end))
         (size (- end start))
         (left (if (eq? size 0) 0 (modulo count size))))
    (%with-field n start end
                 (bitwise-ior (arithmetic-shift field left)
                              (arithmetic-shift field (- left size))))))

;; `n` with its bits from `start` up to `end` in reverse order.
(def (bit-field-reverse n start end)
  (%with-field n start end (list->bits (reverse (bits->list (%field n start end) (- end start))))))

;; So many bits from a position on, shifted down.
(def (extract-bit-field (size : :natural) (at : :natural) n) (%field n at (+ at size)))

;; Whether any of so many bits from a position on is set.
(def (test-bit-field? (size : :natural) (at : :natural) n) (not (eq? (%field n at (+ at size)) 0)))

;; `n` with so many bits from a position on cleared.
(def (clear-bit-field (size : :natural) (at : :natural) n) (%with-field n at (+ at size) 0))

;; `n` with the low bits of `field` in so many bits from a position on.
(def (replace-bit-field (size : :natural) (at : :natural) field n)
  (%with-field n at (+ at size) field))

;; `n` with so many bits from a position on taken from `source`.
(def (copy-bit-field (size : :natural) (at : :natural) source n)
  (%blend (%mask at (+ at size)) source n))

;; Its bits as booleans, the lowest first.
(def (bits->list (n : :integer) (size : :natural := (integer-length n)))
  (let loop ((i (- size 1)) (bits '()))
    (if (< i 0) bits (loop (- i 1) (cons (bit-set? i n) bits)))))

;; Its bits as booleans, the lowest first.
(def (bits->vector (n : :integer) (size : :natural := (integer-length n)))
  (list->vector (bits->list n size)))

;; The integer with these booleans as bits, the lowest first.
;;
;; By halves, since adding one bit at a time would copy the result for each.
(def (vector->bits (bits : :vector))
  (let join ((start 0) (end (vector-length bits)))
    (case (- end start)
      ((0) 0)
      ((1) (if (vector-ref bits start) 1 0))
      (else (let ((middle (quotient (+ start end) 2)))
              (+ (join start middle) (arithmetic-shift (join middle end) (- middle start))))))))

;; The integer with these booleans as bits, the lowest first.
(def (list->bits (bits : :list)) (vector->bits (list->vector bits)))

;; The integer with these booleans as bits, the lowest first.
(def (bits . booleans) (list->bits booleans))

;; Calls `(f bit result)` on each bit as a boolean, the lowest first.
(def (bitwise-fold (f : :procedure) seed (n : :integer))
  (let ((size (integer-length n)))
    (let loop ((i 0) (result seed))
      (if (< i size) (loop (+ i 1) (f (bit-set? i n) result)) result))))

;; Calls `f` on each bit as a boolean, the lowest first.
(def (bitwise-for-each (f : :procedure) (n : :integer)) (for-each f (bits->list n)))

;; The integer whose bits, the lowest first, come from successive seeds.
(def (bitwise-unfold (stop? : :procedure) (bit : :procedure) (successor : :procedure) seed)
  (let loop ((seed seed) (bits '()))
    (if (stop? seed)
        (list->bits (reverse bits))
        (let ((bits (cons (bit seed) bits)))
          (loop (successor seed) bits)))))

;; A thunk that gives the next bit of `n` as a boolean, without end.
(def (make-bitwise-generator (n : :integer))
  (let ((index -1))
    (lambda ()
      (set! index (+ index 1))
      (bit-set? index n))))
