;; List utilities beyond SRFI 1.
(import :std/error :std/srfi/1 ./list-builder ./alist ./plist)
(export (except-out #t length-order length-excess)
        (import: ./list-builder ./alist ./plist :std/list/groups)
        (rename: delete-duplicates unique) (rename: delete-duplicates unique!)
        (rename: take-until take-until!) (rename: slice slice!) (rename: slice-right slice-right!))

;; These two have the sign of a difference in length, and walk no further than it takes to know it.
(def (length-order a b)
  (cond ((not (pair? a)) (if (pair? b) -1 0))
        ((pair? b) (length-order (cdr a) (cdr b)))
        (else 1)))

(def (length-excess items n)
  (let loop ((rest items) (seen 0))
    (if (and (pair? rest) (<= seen n)) (loop (cdr rest) (+ seen 1)) (- seen n))))

;; Whether two lists are equally long. Like its kin, it walks only as far as it must.
(def (length=? a b) (= (length-order a b) 0))
;; Whether the first list is shorter than the second.
(def (length<? a b) (< (length-order a b) 0))
;; Whether the first list is at most as long as the second.
(def (length<=? a b) (<= (length-order a b) 0))
;; Whether the first list is longer than the second.
(def (length>? a b) (> (length-order a b) 0))
;; Whether the first list is at least as long as the second.
(def (length>=? a b) (>= (length-order a b) 0))

;; Whether the list has `n` elements. Like its kin, it walks only as far as it must.
(def (length=n? items (n : :number)) (and (real? n) (= (length-excess items n) 0)))
;; Whether the list has fewer than `n` elements.
(def (length<n? items (n : :real)) (< (length-excess items n) 0))
;; Whether the list has at most `n` elements.
(def (length<=n? items (n : :real)) (<= (length-excess items n) 0))
;; Whether the list has more than `n` elements.
(def (length>n? items (n : :real)) (> (length-excess items n) 0))
;; Whether the list has at least `n` elements.
(def (length>=n? items (n : :real)) (>= (length-excess items n) 0))

;; A copy with one more element at the end.
(def (append1 (items : :list) item) (append items (list item)))

;; A copy with one more element at the end.
(def (snoc item (items : :list)) (append1 items item))

;; `for-each` with the list first, which may be dotted.
(def (for-each! items (visit : :procedure))
  (let loop ((rest items))
    (when (pair? rest)
      (visit (car rest))
      (loop (cdr rest)))))

;; Puts an item in front of the list in a place.
(defrule (push! item place) (set! place (cons item place)))

;; Takes the first element off the list in a place, or gives #f.
(defrule (pop! place)
  (let (items place)
    (and (pair? items) (begin (set! place (cdr items)) (car items)))))

;; The leaves of a tree, in one list.
(def (flatten tree)
  (let walk ((tree tree) (leaves '()))
    (cond ((pair? tree) (walk (car tree) (walk (cdr tree) leaves)))
          ((null? tree) leaves)
          (else (cons tree leaves)))))

;; Removes one level of nesting.
(def (flatten1 (items : :list))
  (fold-right (lambda (item rest)
                (if (or (pair? item) (null? item)) (append item rest) (cons item rest)))
              '() items))

;; The first entry with the given cdr, or #f.
(def (rassoc value entries (same? : :procedure := eqv?))
  (let search ((rest entries))
    (and (pair? rest) (pair? (car rest))
         (if (same? value (cdar rest)) (car rest) (search (cdr rest))))))

;; As `when`, but gives the empty list if the test fails.
(defrule (when/list test body more ...) (if test (let () body more ...) '()))

;; The value of the body if the items are a pair, and else the empty list.
(defrule (when-list-or-empty items body more ...) (when/list (pair? items) body more ...))

;; The value if it is a pair, and else the empty list.
(def (listify value) (when/list (pair? value) value))

;; A list of the keyword and the value if the test holds, and else the empty list.
(defrules keyword-when ()
  ((_ keyword test) (let (value test) (when/list value [keyword value])))
  ((_ keyword test value) (when/list test [keyword value])))

;; The elements from an index on, up to so many.
(def (slice items (start : :fixnum) (limit :? :fixnum := #f))
  (let (rest (drop items start))
    (if limit (take rest limit) rest)))

;; As `slice`, counting from the end.
(def (slice-right (items : :list) (start : :fixnum) (limit :? :fixnum := #f))
  (let (front (drop-right items start))
    (if limit (take-right front limit) front)))

;; All but the last element.
(def (butlast (items : :list)) (if (null? items) items (drop-right items 1)))

;; The elements before the first that passes the test.
(def (take-until (stop? : :procedure) items) (take-while (? (not stop?)) items))

;; The elements from the first on that passes the test.
(def (drop-until (stop? : :procedure) items) (drop-while (? (not stop?)) items))

;; A pair with `f` of the car, and the same cdr.
(def (map/car (f : :procedure) (pair : :pair)) (cons (f (car pair)) (cdr pair)))

;; Whether each element is related to the next.
(def (every-consecutive? (related? : :procedure) (items : :list))
  (or (null? items) (andmap related? items (cdr items))))

;; Returns the positional arguments, and the keywords with their values.
(def (separate-keyword-arguments (arguments : :list) (drop-markers? #f))
  (let loop ((rest arguments) (positional '()) (keyed '()))
    (def (marked marker) (if drop-markers? positional (cons marker positional)))
    (match rest
      (['#!rest . more] (values (append-reverse (marked '#!rest) more) (reverse keyed)))
      (['#!key value . more] (loop more (cons value (marked '#!key)) keyed))
      ([(? keyword? key) value . more] (loop more positional (cons* value key keyed)))
      ([value . more] (loop more (cons value positional) keyed))
      (else (values (reverse positional) (reverse keyed))))))

;; The element of a list that must have just one.
(def (first-and-only items)
  (match items
    ([item] item)
    (else (raise-bad-argument first-and-only "list of one element" items))))
