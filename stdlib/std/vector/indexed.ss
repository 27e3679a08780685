;; Loops over any number of vectors that pass the index before the other arguments.
;; For the library's own use.
(import (only-in :gerbil/core/vectors %over-vectors))
(export #t)

;; Calls `(f index result element ...)` from the first elements on.
(def vector-fold/index
  (%over-vectors (f seed) size (call index so-far)
    (do ((i 0 (+ i 1)) (result seed (call i i result))) ((= i size) result))))

;; Calls `(f index result element ...)` from the last elements on.
(def vector-fold-right/index
  (%over-vectors (f seed) size (call index so-far)
    (do ((i (- size 1) (- i 1)) (result seed (call i i result))) ((< i 0) result))))

;; Calls `(f index element ...)` for each index.
(def vector-for-each/index
  (%over-vectors (f) size (call index)
    (do ((i 0 (+ i 1))) ((= i size)) (call i i))))

;; For how many indexes `(f index element ...)` holds.
(def vector-count/index
  (%over-vectors (f) size (call index)
    (do ((i 0 (+ i 1)) (count 0 (if (call i i) (+ count 1) count))) ((= i size) count))))

;; The vector of `(f index element ...)` for each index.
(def vector-map/index
  (%over-vectors (f) size (call index)
    (let (results (make-vector size))
      (do ((i 0 (+ i 1))) ((= i size) results)
        (vector-set! results i (call i i))))))

;; As `vector-map/index`, with the results stored in the first vector.
(def (vector-map!/index (f : :procedure) (v : :vector) . more)
  (vector-copy! v 0 (apply vector-map/index f v more)))
