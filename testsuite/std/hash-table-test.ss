(import :std/test :std/hash-table)
(export hash-table-test)

(def hash-table-test
  (test-suite "the type of tables"
    (test-case "is a contract and a test"
      (def (size (table : HashTable)) (hash-length table))
      (check [(size (hash (a 1))) (HashTable? 1) (try-HashTable 1)] => '(1 #f #f))
      (check-exception (size '()) true))))
