;; The procedures of SRFI 1 on lists as sequences. Those that may reuse their argument never do.
;; For the library's own use.
(import (only-in :gerbil/core/folds %walker))
(export (except-out #t columns tails-of)
        (rename: map map!) (rename: append-map append-map!) (rename: memf find-tail)
        (rename: take-while take-while!) (rename: span span!) (rename: break break!)
        (rename: alist-delete alist-delete!))

;; A copy of all its pairs, along the cars too.
(def (tree-copy tree)
  (if (pair? tree) (cons (tree-copy (car tree)) (tree-copy (cdr tree))) tree))

;; A list of the first elements, one of the second, and so on.
(def (zip items . more) (apply map list items more))

(defrule (columns rows pick ...) (values (map pick rows) ...))

;; The first element of each row.
(def (unzip1 (rows : :list)) (map car rows))

;; Two results: the first element of each row, and the second. Its kin go further.
(def (unzip2 (rows : :list)) (columns rows car cadr))
;; Three results: the first element of each row, the second and the third.
(def (unzip3 (rows : :list)) (columns rows car cadr caddr))
;; As `unzip3`, with four results.
(def (unzip4 (rows : :list)) (columns rows car cadr caddr cadddr))
;; As `unzip3`, with five results.
(def (unzip5 (rows : :list)) (columns rows car cadr caddr cadddr fifth))

;; How many elements pass the test.
(def count (%walker #t (f) ((n 0)) (call) next n (next (if (call) (+ n 1) n))))

;; The index of the first element that passes the test, or #f.
(def list-index (%walker #t (f) ((i 0)) (call) next #f (if (call) i (next (+ i 1)))))
;; As `map`, which also goes from the first elements on.
(def map-in-order (%walker #t (f) () (call) next '() (let (item (call)) (cons item (next)))))

;; Appends the lists that `f` gives for the elements.
(def* append-map
  (((f : :procedure) items) (concatenate (map f items)))
  (((f : :procedure) items . more) (concatenate (apply map f items more))))

;; As `fold`, starting from the first element. An empty list gives `empty`.
(def (reduce (f : :procedure) empty (items : :list))
  (if (null? items) empty (fold f (car items) (cdr items))))

;; As `fold-right`, starting from the last element. An empty list gives `empty`.
(def (reduce-right (f : :procedure) empty (items : :list)) (reduce f empty (reverse items)))

;; The list of the items of successive seeds, until one passes `stop?`.
(def (unfold (stop? : :procedure) (item-of : :procedure) (successor : :procedure) seed
             (tail-of : :procedure := (lambda (seed) '())))
  (let build ((seed seed))
    (if (stop? seed)
      (tail-of seed)
      (let (item (item-of seed)) (cons item (build (successor seed)))))))

;; As `unfold`, with the items in reverse order.
(def (unfold-right (stop? : :procedure) (item-of : :procedure) (successor : :procedure) seed
                   (tail '()))
  (let build ((seed seed) (items tail))
    (if (stop? seed)
      items
      (let (item (item-of seed)) (build (successor seed) (cons item items))))))

;; The pairs of the lists, side by side. They are found first, since the caller may relink them.
(def (tails-of lists)
  (if (andmap pair? lists) (cons lists (tails-of (map cdr lists))) '()))

;; As `fold`, on each tail in place of each element.
(def (pair-fold (f : :procedure) seed items . more)
  (foldl (lambda (tails result) (apply f [tails ... result])) seed (tails-of (cons items more))))

;; As `fold-right`, on each tail in place of each element.
(def (pair-fold-right (f : :procedure) seed items . more)
  (foldr (lambda (tails result) (apply f [tails ... result])) seed (tails-of (cons items more))))

;; As `for-each`, on each tail in place of each element.
(def (pair-for-each (f : :procedure) items . more)
  (for-each (cut apply f <>) (tails-of (cons items more))))

;; The longest start of the list whose elements all pass, and the rest.
(def (span (keep? : :procedure) items)
  (let loop ((rest items) (front '()))
    (if (and (not (null-list? rest)) (keep? (car rest)))
      (loop (cdr rest) (cons (car rest) front))
      (values (reverse front) rest))))

;; Two results: the elements before the first that passes the test, and the rest.
(def (break (stop? : :procedure) items) (span (lambda (item) (not (stop? item))) items))

;; The elements before the first that fails the test.
(def (take-while (keep? : :procedure) items)
  (let ((values front rest) (span keep? items)) front))

;; The elements from the first on that fails the test.
(def (drop-while (drop? : :procedure) items)
  (let loop ((rest items))
    (if (and (not (null-list? rest)) (drop? (car rest))) (loop (cdr rest)) rest)))

;; The entries, with one more in front.
(def (alist-cons key value entries) (cons (cons key value) entries))

;; A copy of the list and of its entries.
(def (alist-copy (entries : :list))
  (map (lambda (entry) (if (pair? entry) (cons (car entry) (cdr entry)) entry)) entries))

;; The entries, without all those of the key.
(def (alist-delete key (entries : :list) (same? : :procedure := equal?))
  (remove (lambda (entry) (same? key (car entry))) entries))
