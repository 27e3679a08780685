;; Hash tables, hash functions and Gambit's tables.
(import :std/test)
(export hash-table-test hash-options-test hash-function-test gambit-table-test)

(defstruct opaque (x))
(defstruct clear (x) transparent: #t)

(def (counting count)
  (list->hash-table (map (lambda (i) (cons i (* i i))) (iota count))))

(def hash-table-test
  (test-suite "hash tables"
    (test-case "looking up"
      (def table (list->hash-table '((a . 1) ("b" . #f) ((c d) . 3) (a . 4))))
      (check (hash-length table) => 3)
      (check (hash-ref table 'a) => 4)
      (check (hash-ref table (list 'c 'd)) => 3)
      (check (hash-ref table (string #\b)) => #f)
      (check (hash-key? table "b") => #t)
      (check (hash-key? table 'b) => #f)
      (check (hash-get table 'b) => #f)
      (check (hash-ref table 'b 'default) => 'default)
      (check-exception (hash-ref table 'b) UnboundKeyError?)
      (check-exception (hash-get '((a . 1)) 'a) exception?))
    (test-case "each equivalence tells apart what it should"
      (def keys [1 1. (expt 10 30) (expt 10 (string->number "30")) (string #\a) (string #\a)])
      (def (distinct table)
        (for-each (lambda (key) (hash-put! table key #t)) keys)
        (hash-length table))
      (check (distinct (make-hash-table)) => 4)
      (check (distinct (make-hash-table-eqv)) => 5)
      (check (distinct (make-hash-table test: eqv?)) => 5)
      (check (distinct (make-hash-table-eq)) => 6))
    (test-case "instances are keys by content only if transparent"
      (def key (opaque 1))
      (def table (plist->hash-table [key 'opaque (clear 1) 'clear [key (box 2)] 'both]))
      (##gc)
      (check (map (cut hash-get table <>) [key (opaque 1) (clear 1) [key (box 2)]])
             => '(opaque #f clear both)))
    (test-case "updating"
      (def table (make-hash-table))
      (hash-update! table 'n 1+ 10)
      (hash-update! table 'n 1+ 10)
      (hash-update! table 'v list)
      (check (hash->plist table) => '(n 12 v (#!void))))
    (test-case "an update may change the table"
      (def table (counting 3))
      (hash-update! table 1 (lambda (old) (hash-remove! table 1) 'back))
      (hash-update! table 2 (lambda (old) (hash-merge! table (counting 100)) 'grown))
      (check [(hash-ref table 1) (hash-ref table 2) (hash-length table)] => '(back grown 100)))
    (test-case "entries come in the order of insertion"
      (def table (plist->hash-table-eq '(z 1 y 2 x 3)))
      (hash-remove! table 'y)
      (hash-put! table 'y 4)
      (hash-put! table 'z 5)
      (check (hash-keys table) => '(z x y))
      (check (hash-values table) => '(5 3 4))
      (check (hash->list table) => (hash-map cons table))
      (check (hash-fold (lambda (key value keys) (cons key keys)) [] table) => '(y x z))
      (check (hash-find (lambda (key value) (and (< value 5) key)) table) => 'x)
      (check (hash-find false table 'none) => 'none))
    (test-case "a loop may add and remove entries"
      (def table (counting 100))
      (hash-for-each (lambda (key value) (hash-remove! table (1+ key))) table)
      (check (hash-keys table) => (iota 50 0 2))
      (hash-for-each (lambda (key value) (hash-put! table (- -1 key) value)) table)
      (check (hash-length table) => 100)
      (hash-for-each (lambda (key value) (hash-clear! table)) table)
      (check (hash->list table) => []))
    (test-case "merging"
      (def left (plist->hash-table '(a 1 b 2)))
      (def right (plist->hash-table '(b 3 c 4)))
      (check (hash->plist (hash-merge left right)) => '(a 1 b 2 c 4))
      (check (hash->plist (hash-merge-right left right)) => '(a 1 b 3 c 4))
      (check (hash-length left) => 2)
      (check (eq? (hash-merge! left right) left) => #t)
      (check (hash-length left) => 3))
    (test-case "malformed lists"
      (check-exception (list->hash-table '(1)) exception?)
      (check-exception (plist->hash-table '(a 1 b)) exception?))))

(def hash-options-test
  (test-suite "options of hash tables"
    (test-case "a test and a hash function"
      (def table (make-hash-table test: string-ci=? hash: string-ci=?-hash))
      (hash-put! table "Key" 1)
      (hash-update! table "KEY" 1+)
      (check (hash->list (hash-copy table)) => '(("Key" . 2)))
      (hash-remove! table "key")
      (check (hash-length table) => 0)
      (check-exception (make-hash-table test: =) exception?))
    (test-case "a hash may be any exact integer"
      (def table (list->hash-table '((1 . a) (-70 . b) (70 . c))
                                   test: = hash: (lambda (n) (* n (expt 2 (abs n))))))
      (check (map (cut hash-ref table <>) '(1 -70 70)) => '(a b c))
      (check-exception (hash-get table .5) exception?))
    (test-case "checks of keys"
      (check-exception (hash-put! (make-hash-table check: even?) 1 1) ContractViolation?)
      (check-exception (hash-get (make-hash-table-string check: #t) 'a) ContractViolation?)
      (check (hash-get (plist->hash-table '(2 two) check: even?) 2) => 'two))
    (test-case "a default, and a size that is only a hint"
      (check (hash-ref (make-hash-table init: 0 size: (expt 2 50)) 'missing) => 0))
    (test-case "weak keys and values"
      (def kept (vector 'kept))
      (def by-key (make-hash-table-eq weak-keys: #t))
      (def by-value (make-hash-table weak-values: #t))
      (for-each (lambda (i)
                  (hash-put! by-key (if (zero? i) kept (vector i)) i)
                  (hash-put! by-value i (if (zero? i) kept (vector i))))
                (iota 100))
      (##gc)
      (check (hash-length by-key) => 1)
      (check (hash->list by-value) => [(cons 0 kept)])
      (check (hash-ref by-key kept) => 0))))

(def hash-function-test
  (test-suite "hash functions"
    (test-case "a hash outlasts collections"
      (def objects [(list 1) (opaque 1) (gensym) [(opaque 2)]])
      (def (hashes) (append (map eq-hash objects) (map equal?-hash objects)))
      (def before (hashes))
      (##gc)
      (check (hashes) => before))
    (test-case "equal values hash alike"
      (check (equal?-hash [1 "a" (clear (vector 2.5))]) => (equal?-hash [1 "a" (clear '#(2.5))]))
      (check (eqv-hash (expt 3 50)) => (eqv-hash (* 3 (expt 3 49))))
      (check (equal?-hash '#0=(a . #0#)) => (equal?-hash '#1=(a a . #1#))))
    (test-case "serial numbers"
      (def object (list 'numbered))
      (check (eq? (serial-number->object (object->serial-number object)) object) => #t)
      (check (serial-number->object 1000000000 'none) => 'none))))

(def gambit-table-test
  (test-suite "Gambit's tables"
    (test-case "they are a type apart"
      (check (map table? [(make-table) (make-hash-table)]) => '(#t #f))
      (check (hash-table? (make-table)) => #f))
    (test-case "storing without a value removes"
      (def table (list->table '((a . 1) (b . 2) (a . 3)) init: 0))
      (table-set! table 'b)
      (check (table->list table) => '((a . 1)))
      (check (table-ref table 'b) => 0)
      (check-exception (table-ref (make-table) 'b) exception?))
    (test-case "any test works without a hash function"
      (def table (make-table test: =))
      (table-set! table 1 'one)
      (check (table-ref table 1.) => 'one)
      (check (table-search (lambda (key value) value) table) => 'one))
    (test-case "merging"
      (def first (list->table '((a . 1))))
      (def second (list->table '((a . 2))))
      (check (table-ref (table-merge first second) 'a) => 1)
      (check (table-ref (table-merge first second #t) 'a) => 2)
      (check (table-ref first 'a) => 1))))
