(import :std/test :std/srfi/141)
(export srfi-141-test)

(def srfi-141-test
  (test-suite "SRFI 141"
    (test-case "rounds each way"
      (check (map (lambda (divide) (divide -7 2))
                  [floor-quotient ceiling-quotient round-quotient truncate-quotient])
             => '(-4 -3 -4 -3))
      (check (euclidean/ -7 -2) => (values 4 1))
      (check-exception (balanced/ 1 (length [])) divide-by-zero-exception?))))
