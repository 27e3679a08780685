(import :std/error :std/sync/rwlock :std/sync/threads :std/test (prefix-in :std/misc/rwlock old-))
(export rwlock-test)

(def (blocked t)
  (until (thread-state-waiting? (thread-state t)) (thread-yield!))
  t)

(def rwlock-test
  (test-suite "readers-writer locks"
    (test-case "readers share it"
      (let (lock (make-rwlock))
        (check lock ? old-rwlock?)
        (check (with-read-lock lock (cut thread-join! (spawn with-read-lock lock (lambda () 'in))))
               => 'in)))

    (test-case "a writer waits for readers, and goes before later ones"
      (let* ((lock (make-rwlock))
             (order [])
             (enter (lambda (with-it name)
                      (blocked (spawn with-it lock (lambda () (set! order (cons name order))))))))
        (rwlock-read-lock! lock)
        (let* ((first (enter with-write-lock 'first))
               (reader (enter with-read-lock 'reader))
               (second (enter with-write-lock 'second)))
          (check order => [])
          (rwlock-read-unlock! lock)
          (for-each thread-join! [first reader second]))
        (check order => '(reader second first))))

    (test-case "a raise gives it back"
      (let (lock (make-rwlock))
        (check-exception (with-write-lock lock (cut error "writing")) error?)
        (check-exception (with-read-lock lock (cut error "reading")) error?)
        (check (with-write-lock lock (lambda () 'free)) => 'free)))

    (test-case "a writer that gives up lets readers in"
      (let (lock (make-rwlock))
        (rwlock-read-lock! lock)
        (let* ((writer (blocked (spawn-thread (cut rwlock-write-lock! lock))))
               (reader (blocked (spawn with-read-lock lock (lambda () 'in)))))
          (thread-abort! writer)
          (check (thread-join! reader) => 'in))))

    (test-case "only a lock that is held can be given back"
      (check-exception (rwlock-read-unlock! (make-rwlock)) context-error?)
      (check-exception (rwlock-write-unlock! (make-rwlock)) context-error?))))
