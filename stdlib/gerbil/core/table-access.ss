;; Finding and changing the entries of a hash table. runtime/data/table_layout.h has its fields.
prelude: :gerbil/core/base
(export hash-ref hash-get hash-key? hash-put! hash-update! hash-remove! hash-clear!
        symbolic-table-ref %configure-table! %fold-table %fold-table-right %search-table)

(defrule (%entries table) (%table-field table 0))
;; Either #f, or a procedure from a table and a key to the key and the hash to search with. Given
;; just #t or #f, it takes or gives back the table's lock, if there is one.
(defrule (%hook table) (%table-field table 1))
(defrule (%table-default table) (%table-field table 2))

(define (%configure-table! table hook default)
  (%set-table-field! table 1 hook)
  (%set-table-field! table 2 default)
  table)

;; The call with a hook is a procedure apart, so that only the other is inlined.
(defrule (define-operation (name hooked operand ...) primitive)
  (begin
    (define (hooked table key operand ...)
      (let-values (((key hash) ((%hook table) table key)))
        (primitive table key hash operand ...)))
    (define (name table key operand ...)
      (if (%hook table)
        (hooked table key operand ...)
        (primitive table key 0 operand ...)))))

(define-operation (%ref %hooked-ref default) %table-ref)
(define-operation (%find %hooked-find) %table-find)
(define-operation (%put! %hooked-put! value) %table-put!)
(define-operation (%remove! %hooked-remove!) %table-remove!)

(define (%ref-or-fail table key default)
  (let ((value (%ref table key default)))
    (if (eq? value (%absent)) (%fail-unbound-key key) value)))

;; The value of a key, or else the default. Without one, a missing key raises an `UnboundKeyError`.
(define hash-ref
  (case-lambda
    (((table : :table) key) (%ref-or-fail table key (%table-default table)))
    (((table : :table) key default) (%ref-or-fail table key default))))

;; The value of a key, or else the default.
(define (symbolic-table-ref (table : :table) key default) (%ref table key default))

;; The value of a key, or #f.
(define (hash-get (table : :table) key) (%ref table key #f))

;; Whether the table has the key.
(define (hash-key? (table : :table) key) (not (eq? (%find table key) 0)))

;; Sets the value of a key.
(define (hash-put! (table : :table) key value) (%put! table key value))
;; Removes the entry of a key, if there is one.
(define (hash-remove! (table : :table) key) (%remove! table key))

;; An entry keeps its field for as long as the table keeps these entries.
(define (%update! table key update default)
  (when (%hook table) ((%hook table) #t))
  (let* ((at (%find table key))
         (entries (%entries table))
         (value (update (if (eq? at 0) default (%table-field entries (+ at 1))))))
    (if (and (eq? entries (%entries table)) (%entry? entries at))
      (%set-table-field! entries (+ at 1) value)
      (%put! table key value))
    (when (%hook table) ((%hook table) #f))
    #!void))

;; Replaces the value of a key by what `update` makes of it, or of the default.
(define hash-update!
  (case-lambda
    (((table : :table) key (update : :procedure)) (%update! table key update #!void))
    (((table : :table) key (update : :procedure) default) (%update! table key update default))))

;; Removes all its entries.
(define hash-clear!
  (case-lambda
    (((table : :table)) (%table-clear! table))
    (((table : :table) (size : :natural)) (%table-clear! table))))

;; These loops read the entries that the table has at the start, so they end whatever is added.
(defrule (%walk-entries table (at first more? step) (key value) (result initial) body)
  (let ((entries (%entries table)))
    (let loop ((at first) (result initial))
      (cond ((not more?) result)
            ((%entry? entries at)
             (let ((key (%table-field entries at)) (value (%table-field entries (+ at 1))))
               (loop (+ at step) body)))
            (else (loop (+ at step) result))))))

(defrule (%fold-table table entry state body)
  (let ((end (%table-end table)))
    (%walk-entries table (at 2 (< at end) 2) entry state body)))

(defrule (%fold-table-right table entry state body)
  (%walk-entries table (at (- (%table-end table) 2) (> at 0) -2) entry state body))

(define (%search-table test table)
  (let ((entries (%entries table)) (end (%table-end table)))
    (let loop ((at 2))
      (and (< at end)
           (or (and (%entry? entries at)
                    (test (%table-field entries at) (%table-field entries (+ at 1))))
               (loop (+ at 2)))))))
