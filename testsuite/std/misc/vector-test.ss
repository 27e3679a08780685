(import :std/test :std/misc/vector)
(export vector-test)

(def vector-test
  (test-suite "parts of vectors"
    (test-case "ranges"
      (def v (vector 1 3 4 8))
      (check [(vector-least-index even? v) (vector-least-index even? v end: 1)] => '(2 1))
      (check [(eq? (maybe-subvector v) v) (maybe-subvector v 1 2)] => '(#t #(3)))
      (check [(vector-filter odd? v start: 1) (subvector->list v end: 1)] => '(#(3) (1)))
      (check-output (subvector-reverse-for-each/index display* v start: 2) "3824")
      (check (vector-map/index * v) => #(0 3 8 24))
      (check-exception (maybe-subvector v 1 5) true))))
