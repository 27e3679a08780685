;; SRFI 95: sorting and merging, by an optional key.
(import (prefix-in :std/sort plain-) :std/sort/merging (only-in :std/misc/list every-consecutive?))
(export sorted? merge sort sort! (rename: merge merge!))

(def (by-key less? key) (if key (lambda (a b) (less? (key a) (key b))) less?))

(def (elements items)
  (cond ((vector? items) (vector->list items))
        ((string? items) (string->list items))
        (else items)))

;; Whether no element of a list, a vector or a string is less than the one before.
(def (sorted? items (less? : :procedure) (key :? :procedure := #f))
  (let (before? (by-key less? key))
    (every-consecutive? (lambda (a b) (not (before? b a))) (elements items))))

;; One sorted list from two.
(def (merge (a : :list) (b : :list) (less? : :procedure) (key :? :procedure := #f))
  (merge-lists (by-key less? key) a b))

;; A sorted copy of a list, a vector or a string.
(def (sort items (less? : :procedure) (key :? :procedure := #f))
  (if (string? items)
    (list->string (plain-sort (string->list items) (by-key less? key)))
    (plain-sort items (by-key less? key))))

;; Sorts a list, a vector or a string itself, and gives it.
(def (sort! items (less? : :procedure) (key :? :procedure := #f))
  (if (string? items)
    (begin (string-copy! items 0 (sort items less? key)) items)
    (plain-sort! items (by-key less? key))))
