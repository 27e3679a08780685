;; Hash tables written in Scheme: word counts, memoized chains, and a sparse Game of Life.
(import (scheme base) (scheme write))

(define (report label . items)
  (display label)
  (for-each (lambda (item) (display " ") (display item)) items)
  (newline))

(define seed 20240229)
(define (random-below limit)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed limit))

(define-record-type table
  (new-table hash same? buckets count)
  table?
  (hash table-hash) (same? table-same?) (buckets buckets set-buckets!) (count count set-count!))

(define (make-table hash same?) (new-table hash same? (make-vector 8 '()) 0))

(define (bucket-index table key) (modulo ((table-hash table) key) (vector-length (buckets table))))

(define (find-entry table key)
  (let ((same? (table-same? table)))
    (let loop ((entries (vector-ref (buckets table) (bucket-index table key))))
      (cond ((null? entries) #f)
            ((same? key (caar entries)) (car entries))
            (else (loop (cdr entries)))))))

(define (for-each-entry visit buckets)
  (vector-for-each (lambda (entries) (for-each visit entries)) buckets))

(define (link! table entry)
  (let ((i (bucket-index table (car entry))))
    (vector-set! (buckets table) i (cons entry (vector-ref (buckets table) i)))))

(define (add! table key value)
  (let ((old (buckets table)))
    (when (> (count table) (vector-length old))
      (set-buckets! table (make-vector (+ 1 (* 2 (vector-length old))) '()))
      (for-each-entry (lambda (entry) (link! table entry)) old)))
  (set-count! table (+ (count table) 1))
  (link! table (cons key value))
  value)

(define (update! table key change default)
  (let ((entry (find-entry table key)))
    (if entry (set-cdr! entry (change (cdr entry))) (add! table key (change default)))))

(define (increment n) (+ n 1))

(define (hash-string text)
  (do ((i 0 (+ i 1))
       (hash 7 (remainder (+ (* hash 131) (char->integer (string-ref text i))) 1000000007)))
      ((= i (string-length text)) hash)))

(define vocabulary (make-vector 50000))
(do ((i 0 (+ i 1))) ((= i 50000))
  (vector-set! vocabulary i (string-append "word-" (number->string (* i 7919)))))
(define frequencies (make-table hash-string string=?))
(do ((n 0 (+ n 1))) ((= n 1000000))
  (update! frequencies (vector-ref vocabulary (random-below (+ 1 (random-below 50000)))) increment 0))
(report "words:" (count frequencies) (find-entry frequencies "word-0"))

(define chains (make-table (lambda (n) n) eqv?))
(define (chain-length n)
  (cond ((= n 1) 1)
        ((find-entry chains n) => cdr)
        (else (add! chains n (+ 1 (chain-length (if (even? n) (quotient n 2) (+ 1 (* 3 n)))))))))
(do ((n 1 (+ n 1)) (longest 0 (max longest (chain-length n))))
    ((> n 200000) (report "longest chain:" longest "of" (count chains))))

;; A cell scores 2 for each live neighbour, and 1 for being alive.
(define (next-generation cells)
  (let ((scores (make-table (lambda (cell) (+ (* 7907 (car cell)) (cdr cell))) equal?))
        (alive '()))
    (for-each (lambda (cell)
                (do ((dx -1 (+ dx 1))) ((> dx 1))
                  (do ((dy -1 (+ dy 1))) ((> dy 1))
                    (update! scores (cons (+ (car cell) dx) (+ (cdr cell) dy))
                             (lambda (score) (+ score (if (= 0 dx dy) 1 2)))
                             0))))
              cells)
    (for-each-entry (lambda (entry) (when (<= 5 (cdr entry) 7) (set! alive (cons (car entry) alive))))
                    (buckets scores))
    alive))
(do ((generation 0 (+ generation 1))
     (cells '((1 . 0) (2 . 0) (0 . 1) (1 . 1) (1 . 2)) (next-generation cells)))
    ((= generation 1103) (report "cells:" (length cells))))
