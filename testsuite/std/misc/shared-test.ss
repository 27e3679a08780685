(import :std/test :std/misc/shared)
(export shared-test)

(def shared-test
  (test-suite "shared structure"
    (test-case "ends on cycles"
      (check (equal-shared? (circular-list 1) (circular-list 1 1)) => #t)
      (check (equal-shared? (circular-list 1) (circular-list 1 2)) => #f))))
