(import :std/coroutine :std/error :std/iter :std/test)
(export coroutine-test)

(def (doubler first)
  (let loop ((n first))
    (if (> n 0) (loop (yield (* 2 n))) 'done)))

(def coroutine-test
  (test-suite "coroutines"
    (test-case "values go both ways, and the last stays"
      (for (start [coroutine cothread])
        (let (co (start doubler 1))
          (check (continue co 'ignored) => 2)
          (check (continue co 5) => 10)
          (check (continue co 0) => 'done)
          (check (continue co) => 'done))
        (check (continue (start yield 1 2)) => (values 1 2)))
      (check (map coroutine? [(coroutine void) (cothread void)]) => '(#t #f)))

    (test-case "a failure is raised by the call that resumed it"
      (for (start [coroutine cothread])
        (let (co (start (lambda () (yield) (raise 'failed))))
          (continue co)
          (check-exception (continue co) (cut eq? <> 'failed))))
      (check-exception (yield 1) context-error?))

    (test-case "a cothread that is stopped runs its cleanups"
      (let* ((cleaned? #f) (co (cothread (lambda () (try (yield 1) (finally (set! cleaned? #t)))))))
        (continue co)
        (check cleaned? => #f)
        (cothread-stop! co 'stopped)
        (check cleaned? => #t)
        (check (continue co) => 'stopped)))

    (test-case "loops take them, one inside another"
      (def (squares) (for (n (in-cothread for-each yield '(1 2 3))) (yield (* n n))))
      (check (for/collect (n (in-coroutine squares)) n) => '(1 4 9)))))
