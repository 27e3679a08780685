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

;; Calls `(f element ... result)` from the first elements on, and gives the last result.
(def foldl (%left-fold #f))

;; As `foldl`, as SRFI 1 has it.
(def fold (%left-fold #t))

;; Calls `(f element ... result)` from the last elements on, and gives the last result.
(def foldr (%right-fold #f))

;; As `foldr`, as SRFI 1 has it.
(def fold-right (%right-fold #t))

;; The first true value that `f` gives for the elements, or #f.
(def ormap (%first-true #f))

;; The first true value that `f` gives for the elements, or #f.
(def any (%first-true #t))

;; Whether `f` gives a true value for all the elements.
(def andmap (%walker #f (f) () (call) next #t (and (call) (next))))

;; What `f` gives for the last elements, unless it gives #f before. It is #t for none.
(def every (%walker #t (f) ((latest #t)) (call) next latest (let ((v (call))) (and v (next v)))))

;; The values that `f` gives for the elements, other than #f.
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

;; The elements that pass the test.
(def (filter (keep? : :procedure) (items : :list)) (%select (item items) (keep? item)))

;; The elements that fail the test.
(def (remove (drop? : :procedure) (items : :list)) (%select (item items) (not (drop? item))))

;; The list without any element that is eq? to the value.
(def (remq v (items : :list)) (%select (item (%proper items)) (not (eq? v item))))

;; The list without any element that is the same as the value, by default under equal?.
(def delete
  (case-lambda
    ((v (items : :list)) (%select (item (%proper items)) (not (equal? v item))))
    ((v (items : :list) (same? : :procedure)) (%select (item items) (not (same? v item))))))

;; Two results: the elements that pass the test, and the others.
(def (partition (in? : :procedure) (items : :list))
  (let loop ((rest items) (in '()) (out '()))
    (cond ((not (pair? rest)) (%check-tail rest) (values (reverse in) (reverse out)))
          ((in? (car rest)) (loop (cdr rest) (cons (car rest) in) out))
          (else (loop (cdr rest) in (cons (car rest) out))))))

;; The first tail whose car passes the test, or #f.
(def (memf (wanted? : :procedure) items)
  (let loop ((rest items))
    (and (pair? rest) (if (wanted? (car rest)) rest (loop (cdr rest))))))

;; The first element that passes the test, or #f.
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

;; The list without the first element that passes the test.
(def (remf (wanted? : :procedure) items) (%without items (memf wanted? items)))

;; The list without the first element that is equal? to the value.
(def (remove1 v (items : :list)) (%without items (member v items)))

;; The list without the first element that is eqv? to the value.
(def (remv1 v (items : :list)) (%without items (memv v items)))

;; The list without the first element that is eq? to the value.
(def (remq1 v (items : :list)) (%without items (memq v items)))

;; Whether the lists have the same length, and the same elements.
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

;; A sorted copy. The sort is stable.
(def (list-sort (less? : :procedure) (items : :list)) (list-sort! less? (list-copy items)))
