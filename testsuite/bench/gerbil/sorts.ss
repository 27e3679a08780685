;; :std/sort on lists and vectors of integers, strings and records.
(import :std/sort)
(export main)

(defstruct city (population id) final: #t)

(def (numbers count seed)
  (if (= count 0)
    '()
    (cons (arithmetic-shift seed -6)
          (numbers (- count 1) (bitwise-and (+ (* seed 1103515245) 12345) #x3fffffff)))))

(def (checksum key items)
  (foldl (lambda (item sum) (modulo (+ (* sum 31) (key item)) 1000000007)) 0 items))

(def (trial seed)
  (let* ((integers (numbers 100000 seed))
         (few (numbers 30000 seed))
         (cities (map (lambda (n) (city (modulo n 1000) n)) few)))
    (+ (checksum values (sort integers <))
       (checksum values (vector->list (sort (list->vector integers) >)))
       (checksum string-length (sort (map number->string few) string<?))
       (checksum city-id
                 (sort cities (lambda (a b) (< (city-population a) (city-population b))))))))

(def (main) (displayln (apply + (map trial (iota 10 1)))))
