;; Property lists, in which keys and values alternate. The suffixes q and v mean that keys are
;; compared by `eq?` and `eqv?`.
(import :std/error (only-in :std/list/entries replace-tail shorten!))
(export plist? alist->plist psetq psetv pset psetq! psetv! pset! pgetq-set! pgetv-set! pget-set!
        premq premv prem premq! premv! prem!)

;; Whether it is a list of even length.
(def (plist? value) => :boolean (and (list? value) (even? (length value))))

;; The keys and values of a list of pairs, alternating.
(def (alist->plist entries)
  (let convert ((rest entries))
    (match rest
      ([[key . value] . rest] (cons* key value (convert rest)))
      ([] [])
      (else (raise-bad-argument alist->plist "proper alist" entries)))))

;; The tail that starts with the key, or #f.
(def (key-tail same? properties key)
  (let search ((rest properties))
    (match rest
      ([known _ . more] (if (same? known key) rest (search more)))
      ([] #f)
      (else (raise-bad-argument properties "valid plist" properties)))))

(def (with-property same? properties key value)
  (let (tail (key-tail same? properties key))
    (if tail
      (replace-tail properties tail (cons* key value (cddr tail)))
      (cons* key value properties))))

(def (without-property same? key properties)
  (let (tail (key-tail same? properties key))
    (if tail (replace-tail properties tail (cddr tail)) properties)))

(def (put-in-place! same? properties key value)
  (cond ((null? properties) (raise-bad-argument pset! "non empty plist" properties key value))
        ((key-tail same? properties key) => (lambda (tail) (set-car! (cdr tail) value)))
        (else (set-cdr! properties (cons* value (car properties) (cdr properties)))
              (set-car! properties key))))

(defrule (define-operations same? put put! setter remove remove!)
  (begin
    ;; A copy in which the key has the value.
    (def (put properties key value) (with-property same? properties key value))
    ;; Sets the value of the key in the list itself, which must not be empty.
    (def (put! properties key value) (put-in-place! same? properties key value))
    ;; Sets the value in the list itself, with the key first, as `set!` passes it.
    (def* setter
      ((key properties value) (put! properties key value))
      ((key properties default value) (put! properties key value)))
    ;; A copy without the first entry of the key.
    (def (remove key properties) (without-property same? key properties))
    ;; Removes the first entry of the key from the list itself, which must not become empty.
    (def (remove! key properties)
      (shorten! prem! "plist with another key" key properties (remove key properties)))))

(define-operations eq? psetq psetq! pgetq-set! premq premq!)
(define-operations eqv? psetv psetv! pgetv-set! premv premv!)
(define-operations equal? pset pset! pget-set! prem prem!)
