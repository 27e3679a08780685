;; The raw and GC-aware tables of the runtime.
(import :std/test :gerbil/runtime/table)
(export raw-table-test gc-table-test special-table-test)

(def (fresh-keys count) (map (lambda (i) (vector i)) (iota count)))

(def (check-life-cycle table keys ref store! update! delete!)
  (def (lookups) (map (lambda (key) (ref table key 'none)) keys))
  (def numbers (iota (length keys)))
  (for-each (lambda (key n) (store! table key n)) keys numbers)
  (check (lookups) => numbers)
  (##gc)
  (check (lookups) => numbers)
  (for-each (lambda (key n) (when (odd? n) (delete! table key))) keys numbers)
  (check (lookups) => (map (lambda (n) (if (odd? n) 'none n)) numbers))
  (for-each (lambda (key) (update! table key - 1)) keys)
  (check (lookups) => (map (lambda (n) (if (odd? n) -1 (- n))) numbers)))

(def (check-raw table keys)
  (check-life-cycle table keys raw-table-ref raw-table-set! raw-table-update! raw-table-delete!))

(def raw-table-test
  (test-suite "raw tables"
    (test-case "with the runtime's hash functions"
      (check-raw (make-raw-table #f eq-hash eq?) (fresh-keys 500))
      (check-raw (make-raw-table 4 eqv-hash eqv?) [1 1. (expt 2 80) 1/3 #\a])
      (check-raw (make-raw-table 1000 string-hash string=?) (map number->string (iota 100))))
    (test-case "with a hash function that collides"
      (check-raw (make-raw-table #f (lambda (n) (modulo n 3)) =) (iota 60)))
    (test-case "with a hash of identity, across collections"
      (check-raw (make-raw-table #f (lambda (key) (eq-hash key)) eq?) (fresh-keys 500)))
    (test-case "copying, visiting and clearing"
      (def table (make-raw-table #f symbolic-hash eq?))
      (raw-table-set! table 'a 1)
      (raw-table-set! table b: 2)
      (def copy (raw-table-copy table))
      (raw-table-clear! table)
      (def seen [])
      (raw-table-for-each copy (lambda (key value) (set! seen [key value . seen])))
      (check seen => '(b: 2 a 1))
      (check (&raw-table-count table) => 0))))

(def gc-table-test
  (test-suite "GC-aware tables"
    (test-case "objects and immediates together"
      (def table (make-gc-table #f))
      (check-life-cycle table [(fresh-keys 2000) ... (iota 100) ... #t #\x car]
                        gc-table-ref gc-table-set! gc-table-update! gc-table-delete!)
      (check (gc-table-length table) => 2103)
      (check (gc-table-ref table (vector 0) 'none) => 'none))
    (test-case "a copy goes its own way"
      (def table (make-gc-table 8))
      (def key (string #\k))
      (gc-table-set! table key 'old)
      (def copy (gc-table-copy table))
      (gc-table-clear! table)
      (##gc)
      (check (gc-table-ref copy key #f) => 'old)
      (check (gc-table-ref table key #f) => #f))))

(def special-table-test
  (test-suite "tables for one type of key"
    (test-case "each finds its keys"
      (check-life-cycle (make-eq-table) (fresh-keys 9)
                        eq-table-ref eq-table-set! eq-table-update! eq-table-delete!)
      (check-life-cycle (make-eqv-table) [1e300 2 2.]
                        eqv-table-ref eqv-table-set! eqv-table-update! eqv-table-delete!)
      (check-life-cycle (make-string-table) ["a" "b" ""] string-table-ref string-table-set!
                        string-table-update! string-table-delete!)
      (check-life-cycle (make-symbolic-table) ['a a: (gensym)] symbolic-table-ref
                        symbolic-table-set! symbolic-table-update! symbolic-table-delete!)
      (check-life-cycle (make-immediate-table) [1 #\1 #t []] immediate-table-ref
                        immediate-table-set! immediate-table-update! immediate-table-delete!))))
