;; SRFI 133, the vector library. The prelude has half of it.
(import (only-in :gerbil/core/vectors %over-vectors))
(export (except-out #t searcher unfold-into!)
        vector-unfold vector-unfold-right vector-copy vector-append vector-concatenate vector-fold
        vector-fold-right vector-map vector-for-each vector-cumulate vector-any vector-every
        vector-swap! vector-fill! vector-copy! vector->list list->vector vector->string
        string->vector)

;; Whether it has no elements.
(def (vector-empty? (v : :vector)) => :boolean (= (vector-length v) 0))

;; Whether the vectors have the same length, and the same elements.
(def (vector= (same? : :procedure) . vectors)
  (or (null? vectors)
      (andmap (lambda (a b) (and (= (vector-length a) (vector-length b)) (vector-every same? a b)))
              vectors (cdr vectors))))

;; Reverses a range of the vector itself.
(def (vector-reverse! (v : :vector) (start : :fixnum := 0) (end : :fixnum := (vector-length v)))
  (do ((i start (+ i 1)) (j (- end 1) (- j 1))) ((>= i j))
    (vector-swap! v i j)))

;; A copy of a range, in reverse order.
(def (vector-reverse-copy (v : :vector) (start 0) (end (vector-length v))) => :vector
  (let (copy (vector-copy v start end))
    (vector-reverse! copy)
    copy))

;; Copies a range of `from` into `to`, in reverse order, from the index `at` on.
(def (vector-reverse-copy! (to : :vector) at (from : :vector) (start 0) (end (vector-length from)))
  (vector-copy! to at from start end)
  (vector-reverse! to at (+ at (- end start))))

;; The elements of a range, in reverse order.
(def (reverse-vector->list (v : :vector) (start 0) (end (vector-length v))) => :list
  (reverse (vector->list v start end)))

;; A vector of the elements, in reverse order.
(def (reverse-list->vector (items : :list)) => :vector (list->vector (reverse items)))

;; Takes a vector, a start and an end, any number of times.
(def (vector-append-subvectors . ranges)
  (vector-concatenate (let cut-out ((rest ranges))
                        (match rest
                          ([] [])
                          ([v start end . more] (cons (subvector v start end) (cut-out more)))))))

;; As `vector-map`, with the results stored in the first vector.
(def (vector-map! (f : :procedure) (v : :vector) . more)
  (vector-copy! v 0 (apply vector-map f v more)))

;; How many elements pass the test.
(def vector-count
  (%over-vectors (f) size (call)
    (do ((i 0 (+ i 1)) (count 0 (if (call i) (+ count 1) count))) ((= i size) count))))

(defrule (searcher step judge)
  (%over-vectors (f) size (call)
    (let loop ((i (if (= step 1) 0 (- size 1))))
      (and (< -1 i size) (if (judge (call i)) i (loop (+ i step)))))))

;; The index of the first element that passes the test, or #f.
(def vector-index (searcher 1 values))

;; The index of the first element that fails the test, or #f.
(def vector-skip (searcher 1 not))

;; The index of the last element that passes the test, or #f.
(def vector-index-right (searcher -1 values))

;; The index of the last element that fails the test, or #f.
(def vector-skip-right (searcher -1 not))

;; The index of the value in a sorted vector, or #f. `compare` takes an element and the value, and
;; gives a number with the sign of their difference.
(def (vector-binary-search (v : :vector) value (compare : :procedure))
  (let search ((low 0) (high (vector-length v)))
    (and (< low high)
         (let* ((middle (quotient (+ low high) 2)) (order (compare (vector-ref v middle) value)))
           (cond ((zero? order) middle)
                 ((negative? order) (search (+ middle 1) high))
                 (else (search low middle)))))))

;; Returns a vector that starts with the elements that pass, and their number.
(def (vector-partition (in? : :procedure) (v : :vector))
  (let ((values in out) (partition in? (vector->list v)))
    (values (list->vector (append in out)) (length in))))

(def (unfold-into! unfold f v start end seeds)
  (vector-copy! v start
                (apply unfold (lambda (i . seeds) (apply f (+ start i) seeds)) (- end start)
                       seeds)))

;; As `vector-unfold`, into a range of a vector.
(def (vector-unfold! (f : :procedure) (v : :vector) start end . seeds)
  (unfold-into! vector-unfold f v start end seeds))

;; As `vector-unfold-right`, into a range of a vector.
(def (vector-unfold-right! (f : :procedure) (v : :vector) start end . seeds)
  (unfold-into! vector-unfold-right f v start end seeds))
