(import :std/error :std/misc/threads :std/test)
(export threads-test)

(def (blocked t)
  (until (thread-state-waiting? (thread-state t)) (thread-yield!))
  t)

(def threads-test
  (test-suite "thread utilities"
    (test-case "a group is listed and killed with those inside it"
      (let* ((outer (make-thread-group 'outer))
             (t (spawn-thread thread-receive 'inside (make-thread-group 'inner outer))))
        (check (thread-group->thread-list* outer) => [t])
        (check (memq t (all-threads)) ? pair?)
        (thread-group-kill! outer)
        (check (thread-dead? t) => #t)
        (check (memq outer (thread-group->thread-group-list (primordial-thread-group))) => #f)
        (check-exception (thread-group-kill! (primordial-thread-group)) context-error?)))

    (test-case "raising in another thread"
      (let (t (blocked (spawn-thread thread-receive)))
        (thread-abort! t)
        (check-exception (thread-join!/error t) thread-abort?)
        (check (thread-raise! t 'too-late) ? void?))
      (check (thread-async! (current-thread) (lambda () 'here)) => 'here)
      (check (map thread-join! (on-all-processors (lambda () 'ran))) => '(ran)))))
