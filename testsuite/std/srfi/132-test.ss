(import :std/test :std/srfi/132)
(export srfi-132-test)

(def srfi-132-test
  (test-suite "SRFI 132"
    (test-case "works on ranges"
      (def v (vector 9 3 2 1 0))
      (vector-sort! < v 1 4)
      (check v => #(9 1 2 3 0))
      (check [(vector-sorted? < v 1 4) (vector-sorted? < v)] => '(#t #f))
      (check (vector-merge < #(1 4) v 0 2 1 4) => #(1 1 2 3 4))
      (check-exception (vector-sort! < v 2 9) true))
    (test-case "selects"
      (check (vector-find-median < #(4 1 2 3) #f) => 5/2)
      (check (vector-select! < (vector 5 3 4) 1) => 4)
      (check (vector-delete-neighbor-dups = #(1 1 2 1)) => #(1 2 1)))))
