;; Sorting fixnums by their digits, which has no branch for the processor to guess.
;; For the library's own use.
(export radix-sorted)

;; The least and the greatest element, or #f and #f if one is no fixnum.
(def (bounds items)
  (let loop ((i 0) (least (vector-ref items 0)) (greatest (vector-ref items 0)))
    (if (fx< i (vector-length items))
      (let (n (vector-ref items i))
        (if (fixnum? n) (loop (fx+ i 1) (fxmin least n) (fxmax greatest n)) (values #f #f)))
      (values least greatest))))

;; Copies the elements in the order of one byte of their distance from `origin`.
(def (distribute! to from origin shift)
  (def starts (make-vector 256 0))
  (defrule (claim! n)
    (let* ((digit (fxand (fxarithmetic-shift-right (fxabs (fx- n origin)) shift) 255))
           (at (vector-ref starts digit)))
      (vector-set! starts digit (fx+ at 1))
      at))
  (do ((i 0 (fx+ i 1))) ((fx= i (vector-length from)))
    (claim! (vector-ref from i)))
  (let total ((digit 0) (sum 0))
    (when (fx< digit 256)
      (let (count (vector-ref starts digit))
        (vector-set! starts digit sum)
        (total (fx+ digit 1) (fx+ sum count)))))
  (do ((i 0 (fx+ i 1))) ((fx= i (vector-length from)))
    (let (n (vector-ref from i))
      (vector-set! to (claim! n) n))))

;; A sorted vector, which may be `items`, or #f if this way of sorting does not suit them.
(def (radix-sorted less? items)
  (and (or (eq? less? <) (eq? less? >))
       (fx>= (vector-length items) 200)
       (let ((values least greatest) (bounds items))
         (and least
              (fixnum? (- greatest least))
              (let pass ((shift 0) (from items) (to (make-vector (vector-length items) 0)))
                (cond ((fx< shift (integer-length (- greatest least)))
                       (distribute! to from (if (eq? less? <) least greatest) shift)
                       (pass (fx+ shift 8) to from))
                      (else from)))))))
