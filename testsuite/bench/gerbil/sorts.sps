;; sorts.ss with Chez's sorts.
(import (chezscheme))

(define-record-type city (fields population id) (nongenerative) (sealed #t))

(define (numbers count seed)
  (if (= count 0)
      '()
      (cons (ash seed -6)
            (numbers (- count 1) (bitwise-and (+ (* seed 1103515245) 12345) #x3fffffff)))))

(define (checksum key items)
  (fold-left (lambda (sum item) (modulo (+ (* sum 31) (key item)) 1000000007)) 0 items))

(define (trial seed)
  (let* ((integers (numbers 100000 seed))
         (few (numbers 30000 seed))
         (cities (map (lambda (n) (make-city (modulo n 1000) n)) few)))
    (+ (checksum values (sort < integers))
       (checksum values (vector->list (vector-sort > (list->vector integers))))
       (checksum string-length (sort string<? (map number->string few)))
       (checksum city-id
                 (sort (lambda (a b) (< (city-population a) (city-population b))) cities)))))

(printf "~a\n" (apply + (map trial (map add1 (iota 10)))))
