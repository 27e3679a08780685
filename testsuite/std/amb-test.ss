(import :std/test :std/amb)
(export amb-test)

(def (triple limit)
  (let* ((a (element-of (iota limit 1))) (b (element-of (iota limit a))))
    (required (integer? (sqrt (+ (* a a) (* b b)))))
    [a b]))

(def amb-test
  (test-suite "choice"
    (test-case "backtracks"
      (check (begin-amb (triple 10)) => '(3 4))
      (check (begin-amb (all-of (triple 6))) => '((3 4) (6 8)))
      (check (begin-amb (one-of (amb (amb) 2 (error "never")))) => 2)
      (check (list-sort < (begin-amb-random (all-of (amb 1 2 3)))) => '(1 2 3)))
    (test-case "runs out"
      (check (begin-amb (amb-find (triple 1) 'none)) => 'none)
      (check-exception (begin-amb (triple 1)) amb-exhausted?))))
