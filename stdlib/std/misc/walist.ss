;; Gerbil 0.18's association lists that know how their keys are compared. Those whose names end in
;; a ! are changed in place.
(import :std/error :std/list/entries)
(export (except-out #t define-pure define-mutable))

;; An association list that compares keys with equal?, or with the suffixes q and v, eq? and eqv?.
(defstruct walist (alist) transparent: #t)
(defstruct (walistq walist) () transparent: #t)
(defstruct (walistv walist) () transparent: #t)
(defstruct (walist! walist) () transparent: #t final: #t)
(defstruct (walistq! walistq) () transparent: #t final: #t)
(defstruct (walistv! walistv) () transparent: #t final: #t)

(defalias walist->alist walist-alist)

;; Puts one more entry in front.
(def (walist-acons! (w : walist) key value) (set! w.alist (cons (cons key value) w.alist)))

(defrule (define-pure Class same?)
  (with-id ((add Class Class "-acons") (has? Class Class "-key?") (value-of Class Class "-get")
            (entry-of Class Class "-assoc") (with Class Class "-put")
            (without Class Class "-remove"))
    ;; A copy with one more entry in front.
    (def (add (w : Class) key value) (Class (cons (cons key value) (walist-alist w))))
    ;; The entry of a key, or #f.
    (def (entry-of (w : Class) key)
      (alet (tail (entry-tail same? (walist-alist w) key)) (car tail)))
    ;; Whether it has an entry of the key.
    (def (has? (w : Class) key) (and (entry-of w key) #t))
    ;; The value of a key. It raises if there is none.
    (def (value-of (w : Class) key) (cdr (or (entry-of w key) (raise-unbound-key value-of w key))))
    ;; A copy in which the key has the value.
    (def (with (w : Class) key value) (Class (entries-with same? (walist-alist w) key value)))
    ;; A copy without the first entry of the key.
    (def (without (w : Class) key) (Class (entries-without same? (walist-alist w) key)))
    (defmethod {acons Class} add)
    (defmethod {assoc Class} entry-of)
    (defmethod {key? Class} has?)
    (defmethod {get Class} value-of)
    (defmethod {put Class} with)
    (defmethod {remove Class} without)))

(defrule (define-mutable Class same?)
  (with-id ((store! Class Class "-put!") (drop! Class Class "-remove!"))
    ;; Sets the value of a key.
    (def (store! (w : Class) key value)
      (walist-alist-set! w (entries-with! same? (walist-alist w) key value)))
    ;; Removes the first entry of the key.
    (def (drop! (w : Class) key) (walist-alist-set! w (entries-without same? (walist-alist w) key)))
    (defmethod {acons! Class} walist-acons!)
    (defmethod {put! Class} store!)
    (defmethod {remove! Class} drop!)))

(define-pure walist equal?)
(define-pure walistq eq?)
(define-pure walistv eqv?)
(define-mutable walist! equal?)
(define-mutable walistq! eq?)
(define-mutable walistv! eqv?)
