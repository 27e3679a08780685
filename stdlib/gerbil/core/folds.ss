;; The procedures that call another on the elements of lists.
prelude: :gerbil/core/base
(export #t (rename: filter filter!) (rename: remove remove!) (rename: partition partition!)
        (rename: delete delete!) (rename: remv1 remv))

;; A procedure of `f`, some parameters and any number of lists, which goes on until one ends. In
;; `step`, `(call extra ...)` applies `f` to the elements at hand, and `(next state ...)` goes on to
;; those after them. Gerbil's own walkers take any tail for an end, and Gambit's are `strict`.
(defrule (%walker strict (f parameter ...) ((state initial) ...) (call extra ...) next at-end step)
  (case-lambda
    (((f : :procedure) parameter ... a)
     (let loop ((state initial) ... (a a))
       (if (pair? a)
           (let ((item (car a)) (rest (cdr a)))
             (let ((call (lambda (extra ...) (f item extra ...)))
                   (next (lambda (state ...) (loop state ... rest))))
               step))
           (begin (when strict (%check-tail a)) at-end))))
    (((f : :procedure) parameter ... a b)
     (let loop ((state initial) ... (a a) (b b))
       (if (and (pair? a) (pair? b))
           (let ((call (lambda (extra ...) (f (car a) (car b) extra ...)))
                 (next (lambda (state ...) (loop state ... (cdr a) (cdr b)))))
             step)
           (begin (when strict (%check-tail a) (%check-tail b)) at-end))))
    (((f : :procedure) parameter ... a . more)
     (let loop ((state initial) ... (lists (cons a more)))
       (let ((column (%cars lists)))
         (if column
             (let ((rests (%cdrs lists)))
               (let ((call (lambda (extra ...) (%apply f (%append column (list extra ...)))))
                     (next (lambda (state ...) (loop state ... rests))))
                 step))
             at-end))))))

(defrule (%left-fold strict)
  (%walker strict (f seed) ((result seed)) (call so-far) next result (next (call result))))
(defrule (%right-fold strict) (%walker strict (f seed) () (call so-far) next seed (call (next))))
(defrule (%first-true strict) (%walker strict (f) () (call) next #f (or (call) (next))))

(def foldl (%left-fold #f))
(def fold (%left-fold #t))
(def foldr (%right-fold #f))
(def fold-right (%right-fold #t))
(def ormap (%first-true #f))
(def any (%first-true #t))
(def andmap (%walker #f (f) () (call) next #t (and (call) (next))))
(def every (%walker #t (f) ((latest #t)) (call) next latest (let ((v (call))) (and v (next v)))))
(def filter-map
  (%walker #f (f) () (call) next '() (let ((v (call))) (if v (cons v (next)) (next)))))

(defrule (%select (item items) is-kept)
  (let loop ((rest items))
    (if (pair? rest)
        (let ((item (car rest)))
          (if is-kept (cons item (loop (cdr rest))) (loop (cdr rest))))
        (begin (%check-tail rest) '()))))

(def (%proper items)
  (if (list? items) items (%fail "expected a proper list, but got" (list items))))

(def (filter (keep? : :procedure) (items : :list)) (%select (item items) (keep? item)))
(def (remove (drop? : :procedure) (items : :list)) (%select (item items) (not (drop? item))))
(def (remq v (items : :list)) (%select (item (%proper items)) (not (eq? v item))))

(def delete
  (case-lambda
    ((v (items : :list)) (%select (item (%proper items)) (not (equal? v item))))
    ((v (items : :list) (same? : :procedure)) (%select (item items) (not (same? v item))))))

(def (partition (in? : :procedure) (items : :list))
  (let loop ((rest items) (in '()) (out '()))
    (cond ((not (pair? rest)) (%check-tail rest) (values (reverse in) (reverse out)))
          ((in? (car rest)) (loop (cdr rest) (cons (car rest) in) out))
          (else (loop (cdr rest) in (cons (car rest) out))))))

(def (memf (wanted? : :procedure) items)
  (let loop ((rest items))
    (and (pair? rest) (if (wanted? (car rest)) rest (loop (cdr rest))))))

(def (find (wanted? : :procedure) items)
  (let loop ((rest items))
    (and (pair? rest)
         (let ((item (car rest)))
           (if (wanted? item) item (loop (cdr rest)))))))

;; The list without the first element of its tail `found`, or all of it if that is #f.
(def (%without items found)
  (if found
      (let copy ((rest items))
        (if (eq? rest found) (cdr found) (cons (car rest) (copy (cdr rest)))))
      items))

(def (remf (wanted? : :procedure) items) (%without items (memf wanted? items)))
(def (remove1 v (items : :list)) (%without items (member v items)))
(def (remv1 v (items : :list)) (%without items (memv v items)))
(def (remq1 v (items : :list)) (%without items (memq v items)))

(def (list= (same? : :procedure) . lists)
  (or (null? lists)
      (andmap (lambda (a b) (and (= (length a) (length b)) (andmap same? a b))) lists (cdr lists))))

;; A stable merge sort that relinks the pairs. It stores only where the merge changes sides.
(def (list-sort! (less? : :procedure) (items : :list))
  (def (from-a end a b)
    (cond ((null? a) (set-cdr! end b))
          ((less? (car b) (car a)) (set-cdr! end b) (from-b b a (cdr b)))
          (else (from-a a (cdr a) b))))
  (def (from-b end a b)
    (cond ((null? b) (set-cdr! end a))
          ((less? (car b) (car a)) (from-b b a (cdr b)))
          (else (set-cdr! end a) (from-a a (cdr a) b))))
  (def (merge a b)
    (cond ((less? (car b) (car a)) (from-b b a (cdr b)) b)
          (else (from-a a (cdr a) b) a)))
  (def unsorted (list items))
  (let sort ((count (length items)))
    (case count
      ((0) '())
      ((1) (let ((pair (car unsorted)))
             (set-car! unsorted (cdr pair))
             (set-cdr! pair '())
             pair))
      (else (let* ((half (quotient count 2))
                   (front (sort half)))
              (merge front (sort (- count half))))))))

(def (list-sort (less? : :procedure) (items : :list)) (list-sort! less? (list-copy items)))
