(import :std/test :std/srfi/117)
(export srfi-117-test)

(def srfi-117-test
  (test-suite "SRFI 117"
    (test-case "works at both ends"
      (def q (list-queue 2 3))
      (list-queue-add-front! q 1)
      (check (list-queue-remove-back! q) => 3)
      (list-queue-add-back! q 4)
      (check (list-queue-first-last q) => (values '(1 2 4) '(4)))
      (check (list-queue-remove-all! (list-queue-append q q)) => '(1 2 4 1 2 4))
      (check-exception (list-queue-remove-back! (list-queue)) true))
    (test-case "unfolds"
      (check (list-queue-list (list-queue-unfold (cut = <> 2) - 1+ 0 (list-queue 9))) => '(0 -1 9))
      (check (list-queue-list (list-queue-unfold-right (cut = <> 2) - 1+ 0 (list-queue 9)))
             => '(9 -1 0)))))
