;; Sorting lists and vectors. Every sort is stable.
(import ./sort/merging)
(export sort sort! (rename: sort stable-sort) (rename: sort! stable-sort!))

;; A sorted copy of a list or a vector. The sort is stable.
;;
;; A list is sorted as a vector, which is kinder to the cache than relinking it.
(def (sort items (less? : :procedure))
  (if (vector? items)
    (sorted-vector less? (vector-copy items))
    (vector->list (sorted-vector less? (list->vector items)))))

;; Sorts the sequence itself, and returns it.
(def (sort! items (less? : :procedure))
  (let (sorted (sort items less?))
    (cond ((vector? items) (vector-copy! items 0 sorted))
          ((pair? items) (set-car! items (car sorted)) (set-cdr! items (cdr sorted))))
    items))
