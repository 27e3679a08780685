(import :std/misc/atom :std/test)
(export atom-test)

(def atom-test
  (test-suite "atoms"
    (test-case "changes do not overlap"
      (let (a (atom 0))
        (for-each thread-join!
                  (map (lambda (i) (spawn atom-swap! a (lambda (n) (thread-yield!) (+ n i))))
                       (iota 10)))
        (check (atom-deref a) => 45)
        (check (atom-swap-values! a - 5) => (values 45 40))
        (check (atom-compare-and-set! a 45 0) => #f)
        (check (atom-compare-and-set! a 40 0) => #t)))

    (test-case "a validator may refuse one, and watches see the others"
      (let ((a (atom 1 validator: odd?)) (seen []))
        (atom-add-watch! a 'log (lambda (key _ old new) (set! seen (cons [key old new] seen))))
        (check-exception (atom-increment! a) contract-violation-error?)
        (check (atom-reset! a 3) => 3)
        (atom-remove-watch! a 'log)
        (check (atom-increment! a 2) => 5)
        (check seen => '((log 1 3)))))

    (test-case "a counter"
      (let (next (atomic-counter))
        (check (next) => 0)
        (check (next 10) => 10)))))
