;; Hash tables.
prelude: :gerbil/core/base
(import ./hashing ./symbols ./table-access ./table-options)
(export (import: ./table-access)
        make-hash-table list->hash-table plist->hash-table
        make-hash-table-eq list->hash-table-eq plist->hash-table-eq
        make-hash-table-eqv list->hash-table-eqv plist->hash-table-eqv
        make-hash-table-symbolic list->hash-table-symbolic plist->hash-table-symbolic
        make-hash-table-string list->hash-table-string plist->hash-table-string
        make-hash-table-immediate list->hash-table-immediate plist->hash-table-immediate
        hash? is-hash-table? hash-for-each hash-map hash-fold hash-find hash-keys hash-values
        hash->list hash->plist hash-merge hash-merge! hash-merge-right hash-merge-right!
        make-symbolic-table (rename: hash-put! symbolic-table-set!)
        (rename: hash-remove! symbolic-table-delete!) %add-entries!)

;; As `hash-table?`.
(define (hash? object) (hash-table? object))
;; As `hash-table?`.
(define is-hash-table? hash?)

(define (implied-check hash)
  (cond ((eq? hash string-hash) string?)
        ((eq? hash symbolic-hash) symbolic?)
        (else (and (eq? hash immediate-hash) (lambda (key) (not (%allocated? key)))))))

;; Only Gambit's own tables have a use for a seed and for loads.
(def (%make-table-from usual-test usual-hash
                       size: (size #f) test: (test usual-test) hash: (hash usual-hash)
                       check: (check #f) weak-keys: (weak-keys #f) weak-values: (weak-values #f)
                       init: (init (%absent)) lock: (lock #f)
                       seed: (seed #f) min-load: (min-load #f) max-load: (max-load #f))
  (%make-table-with size test (or hash (%default-hash test))
                    (and check (if (procedure? check) check (implied-check hash)))
                    lock weak-keys weak-values init))

(define (%add-entries! table entries)
  (unless (list? entries) (%fail "expected a proper list, but got" (%list entries)))
  (do ((rest entries (cdr rest)))
      ((null? rest) table)
    (let ((entry (car rest)))
      (hash-put! table (car entry) (cdr entry)))))

(define (%add-properties! table properties)
  (unless (and (list? properties) (even? (length properties)))
    (%fail "expected a list of keys and values in turn, but got" (%list properties)))
  (do ((rest properties (cddr rest)))
      ((null? rest) table)
    (hash-put! table (car rest) (cadr rest))))

;; A call without options does not draw in the code that sorts them out.
(defrule (define-makers (make from-list from-plist) equivalence test hash)
  (begin
    ;; A hash table, which compares keys with equal? unless the name has a suffix. The options are
    ;; `size:`, `init:`, `test:`, `hash:`, `weak-keys:`, `weak-values:`, `check:` and `lock:`.
    (define make
      (case-lambda
        (() (%make-table equivalence 0 0))
        (options (%apply %make-table-from (cons test (cons hash options))))))
    ;; A hash table of these pairs, with the options of `make-hash-table`.
    (define from-list
      (case-lambda
        ((entries) (%add-entries! (make) entries))
        ((entries . options) (%add-entries! (%apply make options) entries))))
    ;; A hash table of alternating keys and values, with the options of `make-hash-table`.
    (define from-plist
      (case-lambda
        ((properties) (%add-properties! (make) properties))
        ((properties . options) (%add-properties! (%apply make options) properties))))))

(define-makers (make-hash-table list->hash-table plist->hash-table) 2 equal? #f)
(define-makers (make-hash-table-eq list->hash-table-eq plist->hash-table-eq) 0 eq? #f)
(define-makers (make-hash-table-eqv list->hash-table-eqv plist->hash-table-eqv) 1 eqv? #f)
(define-makers (make-hash-table-symbolic list->hash-table-symbolic plist->hash-table-symbolic)
  0 eq? symbolic-hash)
(define-makers (make-hash-table-string list->hash-table-string plist->hash-table-string)
  2 string=? string-hash)
(define-makers (make-hash-table-immediate list->hash-table-immediate plist->hash-table-immediate)
  0 eq? immediate-hash)

;; A hash table for symbols and keywords.
(def (make-symbolic-table (size #f) (seed 0)) (make-hash-table-symbolic size: size))

;; Calls `(visit key value)` on each entry, in the order of insertion.
(define (hash-for-each (visit : :procedure) (table : :table))
  (%fold-table table (key value) (result #!void) (begin (visit key value) #!void)))

;; Calls `(combine key value result)` on each entry.
(define (hash-fold (combine : :procedure) initial (table : :table))
  (%fold-table table (key value) (result initial) (combine key value result)))

;; The first true value of `(test key value)`, or else the default or #f.
(define hash-find
  (case-lambda
    (((test : :procedure) (table : :table)) (%search-table test table))
    (((test : :procedure) (table : :table) default) (or (%search-table test table) default))))

;; The list of `(f key value)` for each entry.
(define (hash-map (f : :procedure) (table : :table))
  (reverse (%fold-table table (key value) (results '()) (cons (f key value) results))))

;; The list of its keys, in the order of insertion.
(define (hash-keys (table : :table))
  (%fold-table-right table (key value) (keys '()) (cons key keys)))

;; The list of its values, in the order of insertion.
(define (hash-values (table : :table))
  (%fold-table-right table (key value) (all '()) (cons value all)))

;; Its entries, as pairs.
(define (hash->list (table : :table))
  (%fold-table-right table (key value) (entries '()) (cons (cons key value) entries)))

;; Its keys and values, alternating.
(define (hash->plist (table : :table))
  (%fold-table-right table (key value) (properties '()) (cons key (cons value properties))))

(define (%merge! table others overwrites?)
  (do ((rest others (cdr rest)))
      ((null? rest) table)
    (hash-for-each (lambda (key value)
                     (when (or overwrites? (not (hash-key? table key)))
                       (hash-put! table key value)))
                   (car rest))))

;; Adds the entries of the others, for keys that it lacks.
(define (hash-merge! (table : :table) . others) (%merge! table others #f))

;; Adds the entries of the others, which replace its own.
(define (hash-merge-right! (table : :table) . others) (%merge! table others #t))

;; A new table of all the entries. For one key, the first table counts.
(define (hash-merge (table : :table) . others) (%merge! (hash-copy table) others #f))

;; A new table of all the entries. For one key, the last table counts.
(define (hash-merge-right (table : :table) . others) (%merge! (hash-copy table) others #t))
