;; Gambit's tables, which are a type apart from hash tables.
prelude: :gerbil/core/base
(import ./table-access ./table-options ./tables)
(export make-table table? table-length table-ref table-set! table-search table-for-each
        table->list list->table table-copy table-merge table-merge!)

(defstruct wrapper (entries) name: table final: #t)

;; Whether `make-table` or its kin has made it.
(define (table? object) (wrapper? object))

(define (%unwrap table)
  (if (wrapper? table)
    (&wrapper-entries table)
    (%fail-as 'type "expected a table, but got" (list table))))

;; One of Gambit's tables. `init:` is what a missing key gives. A test that comes with no hash
;; function still works, by a linear search.
(def (make-table size: (size #f) init: (init (%absent)) test: (test equal?) hash: (hash #f)
                 weak-keys: (weak-keys #f) weak-values: (weak-values #f)
                 min-load: (min-load #f) max-load: (max-load #f))
  (let ((test (or test eq?)))
    (wrapper (%make-table-with size test (or hash (%default-hash test) (lambda (key) 0)) #f #f
                               weak-keys weak-values init))))

;; How many entries it has.
(define (table-length table) (hash-length (%unwrap table)))
;; A table with the same entries and options.
(define (table-copy table) (wrapper (hash-copy (%unwrap table))))

;; The first true value of `(test key value)`, or #f.
(define (table-search test table) (hash-find test (%unwrap table)))

;; Calls `(visit key value)` on each entry.
(define (table-for-each visit table) (hash-for-each visit (%unwrap table)))
;; Its entries, as pairs.
(define (table->list table) (hash->list (%unwrap table)))

;; The value of a key, or else the default. Without one, a missing key is an error.
(define table-ref
  (case-lambda
    ((table key) (hash-ref (%unwrap table) key))
    ((table key default) (hash-ref (%unwrap table) key default))))

;; Sets the value of a key, or without a value removes the key.
(define table-set!
  (case-lambda
    ((table key) (hash-remove! (%unwrap table) key))
    ((table key value) (hash-put! (%unwrap table) key value))))

;; A table of the pairs, with the options of `make-table`. Of two entries with one key, the first
;; counts.
(define (list->table entries . options)
  (let ((table (%apply make-table options)))
    (%add-entries! (%unwrap table) (reverse entries))
    table))

;; Adds the entries of the other table.
(def (table-merge! table other (overwrites? #f))
  ((if overwrites? hash-merge-right! hash-merge!) (%unwrap table) (%unwrap other))
  table)

;; A copy with the entries of the other table too.
(def (table-merge table other (overwrites? #f))
  (table-merge! (table-copy table) other overwrites?))
