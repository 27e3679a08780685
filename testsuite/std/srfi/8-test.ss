(import :std/test :std/srfi/8)
(export srfi-8-test)

(def srfi-8-test
  (test-suite "SRFI 8"
    (test-case "binds results"
      (check (receive (a . rest) (values 1 2 3) [rest a]) => '((2 3) 1))
      (check-exception (receive (a) (apply values (iota 2)) a) true))))
