;; Random permutations. Each is equally likely.
(export shuffle vector-shuffle vector-shuffle!)

;; Puts the elements of the vector itself in a random order, and gives it.
(def (vector-shuffle! (items : :vector) (source default-random-source)) => :vector
  (let (random-below (random-source-make-integers source))
    (do ((size (vector-length items) (- size 1))) ((< size 2) items)
      (vector-swap! items (- size 1) (random-below size)))))

;; A copy with the elements in a random order.
(def (vector-shuffle (items : :vector) (source default-random-source)) => :vector
  (vector-shuffle! (vector-copy items) source))

;; A copy with the elements in a random order.
(def (shuffle (items : :list) (source default-random-source)) => :list
  (vector->list (vector-shuffle! (list->vector items) source)))
