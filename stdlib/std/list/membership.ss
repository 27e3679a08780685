;; Sets for the list operations that would otherwise take quadratic time.
;; For the library's own use.
(export make-membership member? add-member!)

;; `members` is a hash table, or else a list.
(defstruct membership (same? members) final: #t constructor: :init!)

;; A table is used if `same?` is a built-in equivalence and `sample`, a list, is long.
(defmethod {:init! membership}
  (lambda (self same? sample)
    (struct-instance-init! self same?
                           (cond ((short? sample) '())
                                 ((eq? same? equal?) (make-hash-table))
                                 ((eq? same? eqv?) (make-hash-table-eqv))
                                 ((eq? same? eq?) (make-hash-table-eq))
                                 (else '())))))

(def (short? items)
  (let loop ((rest items) (left 16))
    (or (not (pair? rest)) (and (> left 0) (loop (cdr rest) (- left 1))))))

;; `same?` gets the member first, and then the item.
(def (member? (set : membership) item)
  (let (members set.members)
    (if (hash-table? members)
      (hash-key? members item)
      (ormap (lambda (known) (set.same? known item)) members))))

(def (add-member! (set : membership) item)
  (let (members set.members)
    (if (hash-table? members)
      (hash-put! members item #t)
      (set! set.members (cons item members)))))
