;; Merge sort.
;; For the library's own use.
(import ./order ./radix)
(export sorted-vector sort-range! merge-ranges! merge-lists)

;; Writes the merge of two ranges to `to`, from `at` on. Of equal elements, those of `a` come first.
(def (merge-ranges! less? (to : :vector) (at : :fixnum)
                    (a : :vector) (i : :fixnum) (a-end : :fixnum)
                    (b : :vector) (j : :fixnum) (b-end : :fixnum))
  (def (finish! at from i end)
    (when (fx< i end)
      (vector-set! to at (vector-ref from i))
      (finish! (fx+ at 1) from (fx+ i 1) end)))
  (cond ((fx>= i a-end) (finish! at b j b-end))
        ((fx>= j b-end) (finish! at a i a-end))
        (else
         (let loop ((at at) (i i) (x (vector-ref a i)) (j j) (y (vector-ref b j)))
           (if (precedes? less? y x)
             (let (j (fx+ j 1))
               (vector-set! to at y)
               (if (fx< j b-end)
                 (loop (fx+ at 1) i x j (vector-ref b j))
                 (finish! (fx+ at 1) a i a-end)))
             (let (i (fx+ i 1))
               (vector-set! to at x)
               (if (fx< i a-end)
                 (loop (fx+ at 1) i (vector-ref a i) j y)
                 (finish! (fx+ at 1) b j b-end))))))))

;; Returns the elements in order, and spoils `items`.
(def (sorted-vector less? (items : :vector))
  (def (insert-each! to start end)
    (do ((i (fx+ start 1) (fx+ i 1))) ((fx>= i end))
      (let (item (vector-ref to i))
        (let shift ((at i))
          (if (and (fx> at start) (precedes? less? item (vector-ref to (fx- at 1))))
            (begin (vector-set! to at (vector-ref to (fx- at 1))) (shift (fx- at 1)))
            (vector-set! to at item))))))
  ;; Both vectors start with the same elements in the range.
  (def (sort-into! to spare start end)
    (if (fx<= (fx- end start) 6)
      (insert-each! to start end)
      (let (middle (fxarithmetic-shift-right (fx+ start end) 1))
        (sort-into! spare to start middle)
        (sort-into! spare to middle end)
        (merge-ranges! less? to start spare start middle spare middle end))))
  (or (radix-sorted less? items)
      (begin (sort-into! items (vector-copy items) 0 (vector-length items)) items)))

;; Works on a copy, so that `items` loses no element if `less?` raises.
(def (sort-range! less? (items : :vector) start end)
  (vector-copy! items start (sorted-vector less? (vector-copy items start end))))

;; One sorted list from two. Of equal elements, those of `a` come first.
(def (merge-lists (less? : :procedure) (a : :list) (b : :list))
  (let merge ((a a) (b b))
    (cond ((null? a) b)
          ((null? b) a)
          ((less? (car b) (car a)) (cons (car b) (merge a (cdr b))))
          (else (cons (car a) (merge (cdr a) b))))))
