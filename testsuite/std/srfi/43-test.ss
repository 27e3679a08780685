(import :std/test :std/srfi/43)
(export srfi-43-test)

(def srfi-43-test
  (test-suite "SRFI 43"
    (test-case "passes the index"
      (check (vector-map list #(a b) #(x y z)) => #((0 a x) (1 b y)))
      (check (vector-fold (lambda (i all x) (cons* i x all)) '() #(a b)) => '(1 b 0 a))
      (check (vector-fold-right (lambda (i all x) (cons i all)) '() #(a b)) => '(0 1))
      (check (vector-count = #(0 5 2)) => 2)
      (check-output (vector-for-each display* #(a b)) "0a1b"))
    (test-case "copies past the end"
      (check (vector-copy #(a b) 1 3 'z) => #(b z))
      (check-exception (vector-copy #(a b) 3 4) true))))
