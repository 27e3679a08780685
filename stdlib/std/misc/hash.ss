;; Utilities for hash tables. Where a result goes `to` a table, that is a new one by default.
(export equal-hash? hash-empty? hash-ref/default hash-ensure-ref hash-ensure-removed!
        hash-ensure-modify! invert-hash invert-hash/fold invert-hash<-vector
        invert-hash<-vector/fold hash-restrict-keys hash-value-map hash-key-value-map hash-filter
        hash-remove hash-remove-value hash->list/sort hash-ref-set!
        (rename: hash-put! hash-get-set!)
        (rename: hash-merge-right hash-merge/override)
        (rename: hash-merge-right! hash-merge/override!))

(def missing (box 'missing))

;; Whether it has no entries.
(def (hash-empty? table) (= (hash-length table) 0))

;; Whether two tables have equal entries. Tables among the values are compared so too.
(def (equal-hash? left right)
  (def (differs? key value)
    (let (other (hash-ref right key missing))
      (or (eq? other missing)
          (not (if (hash-table? value) (equal-hash? value other) (equal? value other))))))
  (and (hash-table? left) (hash-table? right)
       (= (hash-length left) (hash-length right))
       (not (hash-find differs? left))))

;; The value of a key, or else what the thunk gives.
(def (hash-ref/default (table : :table) key (make-default : :procedure))
  (let (found (hash-ref table key missing))
    (if (eq? found missing) (make-default) found)))

(def (store! table key value)
  (hash-put! table key value)
  value)

;; The value of a key. If there is none, it stores and gives what the thunk does.
(def (hash-ensure-ref (table : :table) key (make-default : :procedure))
  (hash-ref/default table key (lambda () (store! table key (make-default)))))

;; Stores and gives what `change` makes of the result of `hash-ensure-ref`.
(def (hash-ensure-modify! (table : :table) key (make-default : :procedure) (change : :procedure))
  (store! table key (change (hash-ensure-ref table key make-default))))

;; Returns the value that the key had, or #f, and whether it had one.
(def (hash-ensure-removed! (table : :table) key)
  (let* ((found (hash-ref table key missing)) (present? (not (eq? found missing))))
    (hash-remove! table key)
    (values (and present? found) present?)))

;; As `hash-put!`, for `(set! (hash-ref ...) value)`.
(def* hash-ref-set!
  ((table key value) (hash-put! table key value))
  ((table key default value) (hash-put! table key value)))

;; `change` returns a new key and value as a pair, or #f to drop the entry.
(def (hash-key-value-map (change : :procedure) (table : :table) (to (make-hash-table)))
  (hash-for-each (lambda (key value)
                   (alet (entry (change key value)) (hash-put! to (car entry) (cdr entry))))
                 table)
  to)

;; A new table, with what `change` makes of each value.
(def (hash-value-map (table : :table) (change : :procedure))
  (hash-key-value-map (lambda (key value) (cons key (change value))) table))

;; A table of the entries for which `(keep? key value)` holds.
(def (hash-filter (table : :table) (keep? : :procedure) (to (make-hash-table)))
  (hash-key-value-map (lambda (key value) (and (keep? key value) (cons key value))) table to))

;; A table of the entries for which `(drop? key value)` does not hold.
(def (hash-remove (table : :table) (drop? : :procedure) (to (make-hash-table)))
  (hash-filter table (lambda (key value) (not (drop? key value))) to))

;; A table of the entries whose values are not the unwanted one.
(def (hash-remove-value (table : :table) (unwanted #f) (to (make-hash-table)))
  (hash-remove table (lambda (key value) (equal? value unwanted)) to))

;; A new table of the entries with these keys.
(def (hash-restrict-keys (table : :table) (keys : :list))
  (list->hash-table
   (filter-map (lambda (key) (and (hash-key? table key) (cons key (hash-ref table key)))) keys)))

;; A table from each value to the list of its keys, or to another fold of them.
(def (invert-hash/fold (table : :table) to: (to (make-hash-table)) nil: (nil '()) cons: (add cons))
  (hash-for-each (lambda (key value) (hash-update! to value (cut add key <>) nil)) table)
  to)

(def (latest new old) new)

;; A table from each value to one of its keys.
(def (invert-hash (table : :table) to: (to (make-hash-table)))
  (invert-hash/fold table to: to cons: latest))

;; A table from each element to the list of its indexes, or to another fold of them.
(def (invert-hash<-vector/fold (items : :vector)
                               start: (start 0) end: (end (vector-length items))
                               to: (to (make-hash-table)) key: (key-of identity)
                               nil: (nil '()) cons: (add cons))
  (do ((i start (+ i 1)))
      ((>= i end) to)
    (hash-update! to (key-of (vector-ref items i)) (cut add i <>) nil)))

;; A table from each element to one of its indexes.
(def (invert-hash<-vector (items : :vector) start: (start 0) end: (end (vector-length items))
                          to: (to (make-hash-table)) key: (key-of identity))
  (invert-hash<-vector/fold items start: start end: end to: to key: key-of cons: latest))

;; Its entries as pairs, sorted by key.
(def (hash->list/sort (table : :table) (less? : :procedure))
  (list-sort! (lambda (a b) (less? (car a) (car b))) (hash->list table)))
