(import :std/misc/barrier :std/test)
(export barrier-test)

(def barrier-test
  (test-suite "barriers"
    (test-case "it opens at its count"
      (let* ((b (make-barrier 2)) (waiter (spawn barrier-wait! b)))
        (barrier-post! b)
        (check (thread-join! waiter 0.002 'waits) => 'waits)
        (barrier-post! b)
        (check (thread-join! waiter) ? void?))
      (check (barrier-wait! (make-barrier 0)) ? void?))

    (test-case "or at an error"
      (let (b (make-barrier 2))
        (spawn-thread (lambda () (with-barrier-error b (raise 'failed))))
        (check-exception (barrier-wait! b) (cut eq? <> 'failed)))
      (check-exception (make-barrier -1) contract-violation-error?))))
