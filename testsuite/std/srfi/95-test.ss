(import :std/test :std/srfi/95)
(export srfi-95-test)

(def srfi-95-test
  (test-suite "SRFI 95"
    (test-case "sorts by a key"
      (check (sort '(-3 1 2) < abs) => '(1 2 -3))
      (check (sort "cab" char<?) => "abc")
      (check [(sorted? #(1 -1 2) < abs) (sorted? '(2 1) <)] => '(#t #f))
      (check (merge '(1 -2) '(-1 3) < abs) => '(1 -1 -2 3)))
    (test-case "sort! sorts the list itself"
      (def items (list 3 1 2))
      (sort! items <)
      (check items => '(1 2 3)))))
