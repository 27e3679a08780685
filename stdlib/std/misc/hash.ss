;; Utilities for hash tables. Where a result goes `to` a table, that is a new one by default.
(export equal-hash? hash-empty? hash-ref/default hash-ensure-ref hash-ensure-removed!
        hash-ensure-modify! invert-hash invert-hash/fold invert-hash<-vector
        invert-hash<-vector/fold hash-restrict-keys hash-value-map hash-key-value-map hash-filter
        hash-remove hash-remove-value hash->list/sort hash-ref-set!
        (rename: hash-put! hash-get-set!)
        (rename: hash-merge-right hash-merge/override)
        (rename: hash-merge-right! hash-merge/override!))

(def missing (box 'missing))

(def (hash-empty? table) (= (hash-length table) 0))

(def (equal-hash? left right)
  (def (differs? key value)
    (let (other (hash-ref right key missing))
      (or (eq? other missing)
          (not (if (hash-table? value) (equal-hash? value other) (equal? value other))))))
  (and (hash-table? left) (hash-table? right)
       (= (hash-length left) (hash-length right))
       (not (hash-find differs? left))))

(def (hash-ref/default table key (make-default : :procedure))
  (let (found (hash-ref table key missing))
    (if (eq? found missing) (make-default) found)))

(def (store! table key value)
  (hash-put! table key value)
  value)

(def (hash-ensure-ref table key (make-default : :procedure))
  (hash-ref/default table key (lambda () (store! table key (make-default)))))

(def (hash-ensure-modify! table key (make-default : :procedure) (change : :procedure))
  (store! table key (change (hash-ensure-ref table key make-default))))

;; Returns the value that the key had, or #f, and whether it had one.
(def (hash-ensure-removed! table key)
  (let* ((found (hash-ref table key missing)) (present? (not (eq? found missing))))
    (hash-remove! table key)
    (values (and present? found) present?)))

(def* hash-ref-set!
  ((table key value) (hash-put! table key value))
  ((table key default value) (hash-put! table key value)))

;; `change` returns a new key and value as a pair, or #f to drop the entry.
(def (hash-key-value-map (change : :procedure) table (to (make-hash-table)))
  (hash-for-each (lambda (key value)
                   (alet (entry (change key value)) (hash-put! to (car entry) (cdr entry))))
                 table)
  to)

(def (hash-value-map table (change : :procedure))
  (hash-key-value-map (lambda (key value) (cons key (change value))) table))

(def (hash-filter table (keep? : :procedure) (to (make-hash-table)))
  (hash-key-value-map (lambda (key value) (and (keep? key value) (cons key value))) table to))

(def (hash-remove table (drop? : :procedure) (to (make-hash-table)))
  (hash-filter table (lambda (key value) (not (drop? key value))) to))

(def (hash-remove-value table (unwanted #f) (to (make-hash-table)))
  (hash-remove table (lambda (key value) (equal? value unwanted)) to))

(def (hash-restrict-keys table (keys : :list))
  (list->hash-table
   (filter-map (lambda (key) (and (hash-key? table key) (cons key (hash-ref table key)))) keys)))

(def (invert-hash/fold table to: (to (make-hash-table)) nil: (nil '()) cons: (add cons))
  (hash-for-each (lambda (key value) (hash-update! to value (cut add key <>) nil)) table)
  to)

(def (latest new old) new)

(def (invert-hash table to: (to (make-hash-table))) (invert-hash/fold table to: to cons: latest))

(def (invert-hash<-vector/fold (items : :vector)
                               start: (start 0) end: (end (vector-length items))
                               to: (to (make-hash-table)) key: (key-of identity)
                               nil: (nil '()) cons: (add cons))
  (do ((i start (+ i 1)))
      ((>= i end) to)
    (hash-update! to (key-of (vector-ref items i)) (cut add i <>) nil)))

(def (invert-hash<-vector (items : :vector) start: (start 0) end: (end (vector-length items))
                          to: (to (make-hash-table)) key: (key-of identity))
  (invert-hash<-vector/fold items start: start end: end to: to key: key-of cons: latest))

(def (hash->list/sort table (less? : :procedure))
  (list-sort! (lambda (a b) (less? (car a) (car b))) (hash->list table)))
