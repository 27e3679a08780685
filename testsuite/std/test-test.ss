;;; Checks that pass. Those that fail are file tests, in errors/test/.
(import :std/test)
(export checks-test test-setup! test-cleanup!)

(def events [])
(def (note! event) (set! events (cons event events)) event)
(def (test-setup!) (note! 'setup))
(def (test-cleanup!) (check (last events) => 'setup))

(def checks-test
  (test-suite ":std/test"
    (test-case "setup comes first"
      (check events => '(setup)))
    (test-case "equality"
      (check (list 1 "a") => [1 "a"])
      (check (values 1 2) => (values 1 2))
      (check 1 => 1. :: =)
      (check < 1 2)
      (checkf string=? "a" "a")
      (check-eq? 'a 'a)
      (check-eqv? 1.5 1.5)
      (check-equal? (vector 1) (vector 1)))
    (test-case "inequality"
      (check-not-eq? (list 1) (list 1))
      (check-not-eqv? 1 1.)
      (check-not-equal? [1] [2])
      (check-not-equal? (values 1 2) 1))
    (test-case "predicates"
      (check 2 ? even?)
      (check 3 ? (and integer? (not even?)))
      (check-predicate "a" string?))
    (test-case "exceptions"
      (check-exception (raise 'oops) symbol?)
      (check (raise 'oops) =>! symbol?)
      (check-exception (error "bad" 1) error?)
      (check-exception (vector-ref (vector) 0) exception?))
    (test-case "output"
      (check-output (display [1 2]) "(1 2)")
      (check-output (check 1 => 1) ""))
    (test-case "each operand is evaluated once"
      (set! events '(setup))
      (check (note! 'a) => (begin (note! 'b) 'a))
      (check-output (display (note! 'c)) (begin (note! 'd) "c"))
      (check events => '(c d a b setup)))
    (test-case (string-append "a computed " "description")
      (def local 1)
      (check local => 1))))
