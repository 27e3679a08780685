;; The tables under Gerbil's hash tables. Here they are hash tables themselves.
(export make-raw-table raw-table-ref raw-table-set! raw-table-update! raw-table-delete!
        raw-table-for-each raw-table-copy raw-table-clear! &raw-table-count
        make-gc-table gc-table-ref gc-table-set! gc-table-update! gc-table-delete!
        gc-table-for-each gc-table-copy gc-table-clear! gc-table-length
        make-eq-table eq-table-ref eq-table-set! eq-table-update! eq-table-delete!
        make-eqv-table eqv-table-ref eqv-table-set! eqv-table-update! eqv-table-delete!
        make-string-table string-table-ref string-table-set! string-table-update!
        string-table-delete!
        make-immediate-table immediate-table-ref immediate-table-set! immediate-table-update!
        immediate-table-delete!
        make-symbolic-table symbolic-table-ref symbolic-table-set! symbolic-table-update!
        symbolic-table-delete!
        eq-hash eqv-hash procedure-hash symbolic? symbolic-hash string-hash immediate-hash)

;; A hash table with this hash function and this test.
(def (make-raw-table size hash test (seed 0)) (make-hash-table size: size test: test hash: hash))
;; A hash table that compares keys with eq?.
(def (make-gc-table size) (make-hash-table-eq size: size))
;; A hash table that compares keys with eq?.
(def (make-eq-table (size #f) (seed 0)) (make-hash-table-eq size: size))
;; A hash table that compares keys with eqv?.
(def (make-eqv-table (size #f) (seed 0)) (make-hash-table-eqv size: size))
;; A hash table for strings.
(def (make-string-table (size #f) (seed 0)) (make-hash-table-string size: size))
;; A hash table for keys that are not in the heap.
(def (make-immediate-table (size #f) (seed 0)) (make-hash-table-immediate size: size))

;; Calls `(visit key value)` on each entry.
(def (raw-table-for-each table visit) (hash-for-each visit table))

(defalias gc-table-for-each raw-table-for-each)
(defalias raw-table-copy hash-copy)
(defalias gc-table-copy hash-copy)
(defalias raw-table-clear! hash-clear!)
(defalias gc-table-clear! hash-clear!)
(defalias &raw-table-count hash-length)
(defalias gc-table-length hash-length)

(defrule (define-access ref store! update! delete!)
  (begin
    (defalias ref symbolic-table-ref)
    (defalias store! hash-put!)
    (defalias update! hash-update!)
    (defalias delete! hash-remove!)))

(define-access raw-table-ref raw-table-set! raw-table-update! raw-table-delete!)
(define-access gc-table-ref gc-table-set! gc-table-update! gc-table-delete!)
(define-access eq-table-ref eq-table-set! eq-table-update! eq-table-delete!)
(define-access eqv-table-ref eqv-table-set! eqv-table-update! eqv-table-delete!)
(define-access string-table-ref string-table-set! string-table-update! string-table-delete!)
(define-access immediate-table-ref immediate-table-set! immediate-table-update!
  immediate-table-delete!)
(defalias symbolic-table-update! hash-update!)
