;; Hash tables with integers, strings, symbols and lists for keys.
(import :std/iter)
(export main)

(def (scramble n) (bitwise-and (+ (* n 1103515245) 12345) #x3fffffff))

(def (churn-integers count)
  (let (table (make-hash-table-eqv))
    (for/fold (seed 1) (i (in-range count))
      (let (key (arithmetic-shift seed -13))
        (if (hash-key? table key) (hash-remove! table key) (hash-put! table key i))
        (scramble seed)))
    (for/fold (sum 0) (value (in-hash-values table)) (+ sum value))))

(def (tally table keys count)
  (for/fold (seed 1) (i (in-range count))
    (hash-update! table (vector-ref keys (modulo (arithmetic-shift seed -8) (vector-length keys)))
                  (lambda (n) (+ n 1)) 0)
    (scramble seed))
  (for/fold (sum 0) (n (in-hash-values table)) (+ sum (* n n))))

(def (keys-of key count) (list->vector (map key (iota count))))
(def (word n) (string-append "word-" (number->string (scramble n))))

(def (main)
  (displayln (churn-integers 2000000))
  (displayln (tally (make-hash-table) (keys-of word 20000) 2000000))
  (displayln (tally (make-hash-table-eq) (keys-of (lambda (n) (string->symbol (word n))) 2000)
                    4000000))
  (displayln (tally (make-hash-table) (keys-of (lambda (n) [(quotient n 100) (modulo n 100)]) 10000)
                    1000000)))
