;; The procedures of SRFI 1 on lists as sets.
;; For the library's own use.
(import :std/list/membership)
(export delete-duplicates lset<= lset= lset-adjoin lset-union lset-intersection lset-difference
        lset-xor lset-diff+intersection
        (rename: delete-duplicates delete-duplicates!) (rename: lset-union lset-union!)
        (rename: lset-intersection lset-intersection!) (rename: lset-difference lset-difference!)
        (rename: lset-xor lset-xor!) (rename: lset-diff+intersection lset-diff+intersection!))

(def (first-sight! seen item)
  (and (not (member? seen item)) (begin (add-member! seen item) #t)))

;; Keeps the first of the elements that are the same.
(def (delete-duplicates (items : :list) (same? : :procedure := equal?))
  (let (seen (make-membership same? items))
    (filter (cut first-sight! seen <>) items)))

(def (flipped same?)
  (if (memq same? [eq? eqv? equal?]) same? (lambda (a b) (same? b a))))

(def (membership-of same? members candidates)
  (let (set (make-membership same? candidates))
    (for-each (cut add-member! set <>) members)
    set))

;; A test of whether one of `candidates` is among `members`. `same?` gets the candidate first.
(def (among same? members candidates)
  (let (set (membership-of (flipped same?) members candidates))
    (cut member? set <>)))

(def (subset? same? small large) (or (eq? small large) (andmap (among same? large small) small)))

(def (each-neighbour? related? lists) (or (null? lists) (andmap related? lists (cdr lists))))

;; Whether each list is a subset of the next.
(def (lset<= (same? : :procedure) . lists) (each-neighbour? (cut subset? same? <> <>) lists))

;; Whether the lists are the same as sets.
(def (lset= (same? : :procedure) . lists)
  (each-neighbour? (lambda (a b) (and (subset? same? a b) (subset? (flipped same?) b a))) lists))

(def (adjoin-all same? members items)
  (let (seen (membership-of same? members items))
    (fold (lambda (item members) (if (first-sight! seen item) (cons item members) members))
          members items)))

;; The members, with those items that they lack.
(def (lset-adjoin (same? : :procedure) (members : :list) . items) (adjoin-all same? members items))

;; The elements that are in any of the lists.
(def (lset-union (same? : :procedure) . lists)
  (fold (lambda (items union) (if (null? union) items (adjoin-all same? union items))) '() lists))

;; The items that are in all of the others.
(def (lset-intersection (same? : :procedure) (items : :list) . others)
  (fold (lambda (other items) (filter (among same? other items) items)) items others))

;; The items that are in none of the others.
(def (lset-difference (same? : :procedure) (items : :list) . others)
  (remove (among same? (concatenate others) items) items))

;; Two results: the items that are in none of the others, and the rest of them.
(def (lset-diff+intersection (same? : :procedure) (items : :list) . others)
  (let ((values shared own) (partition (among same? (concatenate others) items) items))
    (values own shared)))

;; The elements that are in an odd number of the lists.
(def (lset-xor (same? : :procedure) . lists)
  (fold (lambda (b a)
          (let ((only-a (lset-difference same? a b)) (only-b (lset-difference same? b a)))
            (if (= (length only-a) (length a)) (append a b) (append-reverse only-b only-a))))
        '() lists))
