;; The procedures of SRFI 1 on lists as sequences. Those that may reuse their argument never do.
;; For the library's own use.
(import (only-in :gerbil/core/folds %walker))
(export (except-out #t columns tails-of)
        (rename: map map!) (rename: append-map append-map!) (rename: memf find-tail)
        (rename: take-while take-while!) (rename: span span!) (rename: break break!)
        (rename: alist-delete alist-delete!))

(def (tree-copy tree)
  (if (pair? tree) (cons (tree-copy (car tree)) (tree-copy (cdr tree))) tree))

(def (zip items . more) (apply map list items more))

(defrule (columns rows pick ...) (values (map pick rows) ...))

(def (unzip1 (rows : :list)) (map car rows))
(def (unzip2 (rows : :list)) (columns rows car cadr))
(def (unzip3 (rows : :list)) (columns rows car cadr caddr))
(def (unzip4 (rows : :list)) (columns rows car cadr caddr cadddr))
(def (unzip5 (rows : :list)) (columns rows car cadr caddr cadddr fifth))

(def count (%walker #t (f) ((n 0)) (call) next n (next (if (call) (+ n 1) n))))
(def list-index (%walker #t (f) ((i 0)) (call) next #f (if (call) i (next (+ i 1)))))
(def map-in-order (%walker #t (f) () (call) next '() (let (item (call)) (cons item (next)))))

(def* append-map
  (((f : :procedure) items) (concatenate (map f items)))
  (((f : :procedure) items . more) (concatenate (apply map f items more))))

(def (reduce (f : :procedure) empty (items : :list))
  (if (null? items) empty (fold f (car items) (cdr items))))

(def (reduce-right (f : :procedure) empty (items : :list)) (reduce f empty (reverse items)))

(def (unfold (stop? : :procedure) (item-of : :procedure) (successor : :procedure) seed
             (tail-of : :procedure := (lambda (seed) '())))
  (let build ((seed seed))
    (if (stop? seed)
      (tail-of seed)
      (let (item (item-of seed)) (cons item (build (successor seed)))))))

(def (unfold-right (stop? : :procedure) (item-of : :procedure) (successor : :procedure) seed
                   (tail '()))
  (let build ((seed seed) (items tail))
    (if (stop? seed)
      items
      (let (item (item-of seed)) (build (successor seed) (cons item items))))))

;; The pairs of the lists, side by side. They are found first, since the caller may relink them.
(def (tails-of lists)
  (if (andmap pair? lists) (cons lists (tails-of (map cdr lists))) '()))

(def (pair-fold (f : :procedure) seed items . more)
  (foldl (lambda (tails result) (apply f [tails ... result])) seed (tails-of (cons items more))))

(def (pair-fold-right (f : :procedure) seed items . more)
  (foldr (lambda (tails result) (apply f [tails ... result])) seed (tails-of (cons items more))))

(def (pair-for-each (f : :procedure) items . more)
  (for-each (cut apply f <>) (tails-of (cons items more))))

;; The longest start of the list whose elements all pass, and the rest.
(def (span (keep? : :procedure) items)
  (let loop ((rest items) (front '()))
    (if (and (not (null-list? rest)) (keep? (car rest)))
      (loop (cdr rest) (cons (car rest) front))
      (values (reverse front) rest))))

(def (break (stop? : :procedure) items) (span (lambda (item) (not (stop? item))) items))

(def (take-while (keep? : :procedure) items)
  (let ((values front rest) (span keep? items)) front))

(def (drop-while (drop? : :procedure) items)
  (let loop ((rest items))
    (if (and (not (null-list? rest)) (drop? (car rest))) (loop (cdr rest)) rest)))

(def (alist-cons key value entries) (cons (cons key value) entries))

(def (alist-copy (entries : :list))
  (map (lambda (entry) (if (pair? entry) (cons (car entry) (cdr entry)) entry)) entries))

(def (alist-delete key (entries : :list) (same? : :procedure := equal?))
  (remove (lambda (entry) (same? key (car entry))) entries))
