(import :std/misc/sync :std/test)
(export sync-test)

(def sync-test
  (test-suite "tables behind a mutex"
    (test-case "one thread has the table at a time"
      (let ((shared (make-sync-hash (make-hash-table)))
            (add-slowly (lambda (n) (thread-yield!) (+ n 1))))
        (sync-hash-put! shared 'n 0)
        (for-each thread-join!
                  (map (lambda (i) (spawn sync-hash-do shared (cut hash-update! <> 'n add-slowly)))
                       (iota 5)))
        (check (sync-hash-get shared 'n) => 5)
        (sync-hash-remove! shared 'n)
        (check (sync-hash-key? shared 'n) => #f)
        (check (sync-hash-ref shared 'n 'none) => 'none)
        (check-exception (make-sync-hash []) contract-violation-error?)))))
