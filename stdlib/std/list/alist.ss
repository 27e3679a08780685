;; Association lists. The suffixes q and v mean that keys are compared by `eq?` and `eqv?`.
(import :std/error ./entries)
(export alist? plist->alist acons asetq asetv aset asetq! asetv! aset! assq-set! assv-set!
        assoc-set! aremq aremv arem aremq! aremv! arem!)

;; Whether it is a list of pairs.
(def (alist? value) (and (list? value) (andmap pair? value)))

;; The entries, with one more in front.
(def (acons key value entries) (cons (cons key value) entries))

;; The entries of a list in which keys and values alternate.
(def (plist->alist properties)
  (let convert ((rest properties))
    (match rest
      ([key value . rest] (acons key value (convert rest)))
      ([] [])
      (else (raise-bad-argument plist->alist "proper plist" properties)))))

;; A new key goes first, so the list's first pair is overwritten.
(def (put-in-place! same? entries key value)
  (cond ((null? entries) (raise-bad-argument aset! "non empty alist" entries key value))
        ((entry-tail same? entries key) => (lambda (tail) (set-cdr! (car tail) value)))
        (else (set-cdr! entries (cons (car entries) (cdr entries)))
              (set-car! entries (cons key value)))))

(defrule (define-operations same? put put! setter remove remove!)
  (begin
    ;; A copy in which the key has the value.
    (def (put entries key value) (entries-with same? entries key value))
    ;; Sets the value of the key in the list itself, which must not be empty.
    (def (put! entries key value) (put-in-place! same? entries key value))
    ;; Sets the value in the list itself, with the key first, as `set!` passes it.
    (def (setter key entries value) (put! entries key value))
    ;; A copy without the first entry of the key.
    (def (remove key entries) (entries-without same? entries key))
    ;; Removes the first entry of the key from the list itself, which must not become empty.
    (def (remove! key entries)
      (shorten! arem! "alist with another key" key entries (remove key entries)))))

(define-operations eq? asetq asetq! assq-set! aremq aremq!)
(define-operations eqv? asetv asetv! assv-set! aremv aremv!)
(define-operations equal? aset aset! assoc-set! arem arem!)
