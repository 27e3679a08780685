;; SRFI 43, which differs from SRFI 133 in that its loops pass the index first.
(import (except-in ./133 vector-map! vector-count) :std/vector/indexed)
(export make-vector vector vector-unfold vector-unfold-right vector-reverse-copy vector-append
        vector-concatenate vector? vector-empty? vector= vector-ref vector-length vector-index
        vector-skip vector-index-right vector-skip-right vector-binary-search vector-any
        vector-every vector-set! vector-swap! vector-fill! vector-reverse! vector-copy!
        vector-reverse-copy! vector->list reverse-vector->list list->vector reverse-list->vector
        (rename: padded-copy vector-copy)
        (rename: vector-fold/index vector-fold) (rename: vector-fold-right/index vector-fold-right)
        (rename: vector-map/index vector-map) (rename: vector-map!/index vector-map!)
        (rename: vector-for-each/index vector-for-each) (rename: vector-count/index vector-count))

;; The end may lie beyond that of the vector.
(def (padded-copy (v : :vector) (start : :fixnum := 0) (end : :fixnum := (vector-length v))
                  (fill 0))
  (if (> end (vector-length v))
    (vector-append (vector-copy v start) (make-vector (- end (vector-length v)) fill))
    (vector-copy v start end)))
