(import :std/test :std/lazy)
(export lazy-test)

(def (countdown n) (lazy (if (= n 0) (eager 'done) (countdown (- n 1)))))

(def lazy-test
  (test-suite "lazy evaluation"
    (test-case "forces a chain once"
      (check (force (countdown 100000)) => 'done)
      (def calls 0)
      (def once (delay (begin (set! calls (+ calls 1)) calls)))
      (check [(force (lazy once)) (force once) (lazy? once) (lazy? 1)] => '(1 1 #t #f)))))
