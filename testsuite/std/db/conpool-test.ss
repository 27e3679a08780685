(import :std/test :std/error :std/db/conpool :std/db/dbi :std/db/sqlite)
(export conpool-test)

(def (memory-pool most) (make-conpool (cut sqlite-open ":memory:") most))

(def conpool-test
  (test-suite "connection pools"
    (test-case "a full pool waits for a connection"
      (def pool (memory-pool 1))
      (def first (conpool-get pool))
      (def waiter (spawn conpool-get pool))
      (check-exception (conpool-get pool .01) timeout-error?)
      (conpool-put pool first)
      (check (thread-join! waiter) => first :: eq?))
    (test-case "a released connection makes room"
      (def pool (memory-pool 1))
      (def first (conpool-get pool))
      (conpool-release pool first)
      (check (connection-e first) => #f)
      (check (sql-eval-query (conpool-get pool 0) "SELECT 1") => '(1))
      (check-exception (conpool-put pool first) context-error?))
    (test-case "so does a failure to connect"
      (def pool (make-conpool (cut raise 'refused) 1))
      (check-exception (conpool-get pool 0) symbol?)
      (check-exception (conpool-get pool 0) symbol?))
    (test-case "closing ends every connection, and wakes those that wait"
      (def pool (memory-pool 2))
      (def connections [(conpool-get pool) (conpool-get pool)])
      (def waiter (spawn (lambda () (with-catch context-error? (cut conpool-get pool)))))
      (thread-yield!)
      (conpool-close pool)
      (check (map connection-e connections) => '(#f #f))
      (check (thread-join! waiter) => #t))))
