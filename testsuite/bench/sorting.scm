;; Sorting with comparison procedures: merge sort on lists of records, quicksort on vectors.
(import (scheme base) (scheme write))

(define (report label . items)
  (display label)
  (for-each (lambda (item) (display " ") (display item)) items)
  (newline))

(define seed 20240229)
(define (random-below limit)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed limit))

(define (merge-lists less? a b)
  (cond ((null? a) b)
        ((null? b) a)
        ((less? (car b) (car a)) (cons (car b) (merge-lists less? a (cdr b))))
        (else (cons (car a) (merge-lists less? (cdr a) b)))))

(define (merge-sort less? items)
  (let sort-first ((items items) (count (length items)))
    (if (= count 1)
        (list (car items))
        (let ((half (quotient count 2)))
          (merge-lists less?
                       (sort-first items half)
                       (sort-first (list-tail items half) (- count half)))))))

(define (quicksort! less? v)
  (define (swap! i j)
    (let ((saved (vector-ref v i)))
      (vector-set! v i (vector-ref v j))
      (vector-set! v j saved)))
  (define (sort-range! low high)
    (when (< low high)
      (let ((pivot (vector-ref v (quotient (+ low high) 2))))
        (let partition ((i low) (j high))
          (cond ((> i j) (sort-range! low j) (sort-range! i high))
                ((less? (vector-ref v i) pivot) (partition (+ i 1) j))
                ((less? pivot (vector-ref v j)) (partition i (- j 1)))
                (else (swap! i j) (partition (+ i 1) (- j 1))))))))
  (sort-range! 0 (- (vector-length v) 1))
  v)

(define (by key less?) (lambda (a b) (less? (key a) (key b))))
(define (then first second) (lambda (a b) (or (first a b) (and (not (first b a)) (second a b)))))

(define-record-type part
  (make-part id code shelf price)
  part?
  (id id) (code code) (shelf shelf) (price price))

(define (collect count make)
  (do ((n 0 (+ n 1)) (items '() (cons (make n) items))) ((= n count) items)))

(define (random-part id)
  (let* ((code (list->string (collect 6 (lambda (n) (integer->char (+ 65 (random-below 26)))))))
         (shelf (random-below 200))
         (price (/ (random-below 100000) 100.0)))
    (make-part id code shelf price)))

(define (checksum numbers)
  (let loop ((rest numbers) (sum 0))
    (if (null? rest) sum (loop (cdr rest) (modulo (+ (* sum 31) (car rest)) 1000000007)))))

(define parts (collect 100000 random-part))

(for-each (lambda (less?) (report "parts:" (checksum (map id (merge-sort less? parts)))))
          (list (by code string<?)
                (by price >)
                (then (by shelf <) (by price <))))

(define numbers (list->vector (collect 500000 (lambda (n) (random-below 1000000)))))
(report "ascending:" (checksum (vector->list (quicksort! < (vector-copy numbers)))))
(report "by last digits:"
        (checksum (vector->list (quicksort! (by (lambda (n) (remainder n 1000)) <) numbers))))
