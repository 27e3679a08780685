;; tables.ss with Chez's hashtables.
(import (chezscheme))

(define (scramble n) (bitwise-and (+ (* n 1103515245) 12345) #x3fffffff))

(define (sum-of f table)
  (fold-left (lambda (sum n) (+ sum (f n))) 0 (vector->list (hashtable-values table))))

(define (churn-integers count)
  (let ((table (make-eqv-hashtable)))
    (do ((i 0 (+ i 1)) (seed 1 (scramble seed))) ((= i count) (sum-of values table))
      (let ((key (ash seed -13)))
        (if (hashtable-contains? table key)
            (hashtable-delete! table key)
            (hashtable-set! table key i))))))

(define (tally table keys count)
  (do ((i 0 (+ i 1)) (seed 1 (scramble seed))) ((= i count) (sum-of (lambda (n) (* n n)) table))
    (hashtable-update! table (vector-ref keys (modulo (ash seed -8) (vector-length keys)))
                       (lambda (n) (+ n 1)) 0)))

(define (keys-of key count) (list->vector (map key (iota count))))
(define (word n) (string-append "word-" (number->string (scramble n))))

(printf "~a\n" (churn-integers 2000000))
(printf "~a\n" (tally (make-hashtable string-hash string=?) (keys-of word 20000) 2000000))
(printf "~a\n" (tally (make-eq-hashtable) (keys-of (lambda (n) (string->symbol (word n))) 2000)
                      4000000))
(printf "~a\n" (tally (make-hashtable equal-hash equal?)
                      (keys-of (lambda (n) (list (quotient n 100) (modulo n 100))) 10000) 1000000))
