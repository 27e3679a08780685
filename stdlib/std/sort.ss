;; Sorting lists and vectors. Every sort is stable.
(import ./sort/merging)
(export sort sort! (rename: sort stable-sort) (rename: sort! stable-sort!))

;; Returns the sorted sequence. A list is relinked, so only the result holds all of it.
(def (sort! items (less? : :procedure))
  (if (vector? items)
    (begin (sort-range! less? items 0 (vector-length items)) items)
    (list-sort! less? items)))

(def (sort items (less? : :procedure))
  (sort! (if (vector? items) (vector-copy items) (list-copy items)) less?))
