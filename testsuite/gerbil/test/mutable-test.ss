(import :std/test ./lib/settings)
(export mutable-test)

(defstruct point (x))
(defrule (twice x) (* 2 x))
(def (caught thunk) (with-catch values thunk))

(def mutable-test
  (test-suite "assignment across modules, and the parts of contracts"
    (test-case "an imported variable"
      (check (report) => '(#f 1 2 3))
      (set! verbose? #t)
      (set! hook (lambda () 10))
      (set! limit 20)
      (depth-set! 30)
      (check (report) => '(#t 10 20 30))
      (limit-set! 21)
      (check limit => 21)
      (check-exception (set! limit (caught (cut raise "many"))) contract-violation-error?))
    (test-case "a macro after =>"
      (check (cond ((+ 1 2) => twice)) => 6)
      (check (point-x (cond (4 => point))) => 4)
      (check (case 5 ((5) => twice)) => 10))
    (test-case "the parts of `using`"
      (let (p (point 1))
        (check (with-class (p : point) p.x) => 1)
        (check-exception (with-contract (p :~ string?) p) contract-violation-error?)
        (check (check-nil! p) => p))
      (check-exception (check-nil! (memq 'a '(b))) contract-violation-error?)
      (check-exception (contract-violation! here odd? 2) contract-violation-error?))
    (test-case "the parts of exceptions"
      (check (type-exception-arguments (caught (cut car (caught (cut raise 5))))) => '(5))
      (check-exception (range-exception-arguments (caught (cut error "no"))) exception?)
      (check (unbound-global-exception-variable (caught (cut eval 'a:b))) => 'a:b)
      (check-exception (raise-unbound-key-error 'here "no key" 1) unbound-key-error?)
      (check (call-with-output-string
              (lambda (port)
                (continuation-capture (cut display-exception-in-context 5 <> port))))
             => "This object was raised: 5\n"))))
