;; What an iterator is. A container needs only this to be iterable.
;; For the library's own use.
(export (struct-out iterator) iter-end iter-end? iter-next! iter-fini! stepping in-list
        list-start until-eof)

;; `next` gets the iterator, and gives an element or `iter-end`. `fini` cleans up.
(defstruct iterator (e next fini) final: #t constructor: :init!)

(defmethod {:init! iterator}
  (lambda (self state (next : :procedure) (fini :? :procedure := #f))
    (struct-instance-init! self state next fini)))

(defstruct end-of-iteration ())

;; What an iterator gives after its last element.
(def iter-end (end-of-iteration))
;; Whether it is `iter-end`.
(def (iter-end? object) (eq? object iter-end))

;; The next element, or `iter-end`.
(def (iter-next! it) ((iterator-next it) it))

;; This makes it an `Iterator`.
(defmethod {next! iterator}
  (lambda (self)
    (let (item (iter-next! self))
      (if (iter-end? item) #!eof item))))

;; Lets an iterator clean up.
(def (iter-fini! it)
  (let (fini (iterator-fini it))
    (when fini (fini it))))

;; An iterator that gives `item` and goes on to the state `next`, for as long as `more?` holds.
(defrule (stepping (state first) more? item next)
  (make-iterator first
                 (lambda (it)
                   (let (state (iterator-e it))
                     (cond (more? (set! (iterator-e it) next) item)
                           (else iter-end))))))

;; An iterator over what `next` gets from the source, up to #!eof.
(def (until-eof source next)
  (make-iterator source
                 (lambda (it)
                   (let (item (next source))
                     (if (eof-object? item) iter-end item)))))

;; The list may be dotted or circular, so only its start is checked.
(def (list-start (items :~ (? (or pair? null?)))) items)

;; The elements of a list.
(def (in-list items) (stepping (rest (list-start items)) (pair? rest) (car rest) (cdr rest)))
