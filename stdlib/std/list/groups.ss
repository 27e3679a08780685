;; Dividing a list into groups, and finding what it repeats.
;; For the library's own use.
(import :std/error :std/srfi/1)
(export split group-consecutive group-n-consecutive group-same duplicates delete-duplicates/hash)

;; The parts between the elements that equal or satisfy `stop`. It cuts at most `limit` times.
(def (split (items : :list) stop (limit :? :fixnum := #f))
  (def stop? (if (procedure? stop) stop (cut equal? <> stop)))
  (if (eqv? limit 0)
    items
    (let next ((rest items) (cuts 0))
      (cond ((null? rest) '())
            ((eqv? cuts limit) (list rest))
            (else (let ((values part rest) (break stop? rest))
                    (cons part (if (pair? rest) (next (cdr rest) (+ cuts 1)) '()))))))))

;; The runs in which each element is related to the next.
(def (group-consecutive (items : :list) (related? : :procedure := equal?))
  (if (null? items)
    '()
    (let extend ((run (list (car items))) (rest (cdr items)))
      (cond ((null? rest) (list (reverse run)))
            ((related? (car run) (car rest)) (extend (cons (car rest) run) (cdr rest)))
            (else (cons (reverse run) (extend (list (car rest)) (cdr rest))))))))

;; The elements, in lists of so many.
(def (group-n-consecutive (size :~ positive? : :fixnum) items)
  (let extend ((run '()) (room size) (rest items))
    (cond ((not (pair? rest)) (if (null? run) '() (list (append-reverse run rest))))
          ((= room 0) (cons (reverse run) (extend '() size rest)))
          (else (extend (cons (car rest) run) (- room 1) (cdr rest))))))

;; The elements with each key, in the order in which the keys first appear.
(def (group-same (items : :list) key: (key-of : :procedure := identity)
                 table: (table (make-hash-table)))
  (let loop ((rest items) (keys '()))
    (if (pair? rest)
      (let* ((key (key-of (car rest))) (group (hash-ref table key '())))
        (hash-put! table key (cons (car rest) group))
        (loop (cdr rest) (if (null? group) (cons key keys) keys)))
      (map (lambda (key) (reverse (hash-ref table key))) (reverse keys)))))

(def (groups-under same? items)
  (cond ((memq same? [eq? eqv? equal?]) (group-same items table: (make-hash-table test: same?)))
        ((null? items) '())
        (else (let ((values group rest) (partition (cut same? (car items) <>) (cdr items)))
                (cons (cons (car items) group) (groups-under same? rest))))))

;; A pair of each repeated element, or key, and its count.
(def (duplicates (items : :list) (same? : :procedure := equal?) key: (key-of :? :procedure := #f))
  (filter-map (lambda (group) (and (pair? (cdr group)) (cons (car group) (length group))))
              (groups-under same? (if key-of (map key-of items) items))))

;; Keeps the last element with each key, or with `from-end?:` the first.
(def (delete-duplicates/hash (items : :list) table: (seen (make-hash-table))
                             key: (key-of : :procedure := identity) from-end?: (from-end? #f))
  (def (first-sight? item)
    (let (key (key-of item))
      (and (not (hash-key? seen key)) (begin (hash-put! seen key #t) #t))))
  (if from-end? (filter first-sight? items) (reverse (filter first-sight? (reverse items)))))
