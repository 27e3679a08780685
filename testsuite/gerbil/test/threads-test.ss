;; Threads, mutexes, condition variables and mailboxes.
(import :std/test)
(export threads-test)

(def (quietly f . arguments) (parameterize ((dump-stack-trace? #f)) (apply spawn f arguments)))
(def (failure-of t) (with-catch uncaught-exception-reason (cut thread-join! t)))
(def (blocked t)
  (until (thread-state-waiting? (thread-state t)) (thread-yield!))
  t)

(def threads-test
  (test-suite "threads"
    (test-case "a thread gives its results to those who join it"
      (let (t (spawn/name 'adder + 1 2))
        (check (thread-name t) => 'adder)
        (check (map thread-join! [(spawn thread-join! t) t t]) => [3 3 3])
        (check (thread-state-normally-terminated-result (thread-state t)) => 3))
      (check (thread-join! (thread (lambda () (values 1 2)))) => (values 1 2))
      (check (actor-thread? (spawn void)) => #t)
      (check (actor-thread? (spawn-thread void)) => #f))

    (test-case "it starts once"
      (let (t (make-thread (lambda () 'ran)))
        (check (thread-state t) ? thread-state-initialized?)
        (check (thread-join! t 0 'not-yet) => 'not-yet)
        (check-exception (thread-interrupt! t void) inactive-thread-exception?)
        (check (thread-join! (thread-start! t)) => 'ran)
        (check-exception (thread-start! t) started-thread-exception?)))

    (test-case "what it raises is kept, and only an actor runs its cleanups"
      (let* ((cleaned []) (work (lambda (name) (try (raise name) (finally (set! cleaned [name]))))))
        (check (failure-of (thread (cut work 'plain))) => 'plain)
        (check cleaned => [])
        (check (failure-of (quietly work 'actor)) => 'actor)
        (check cleaned => '(actor)))
      (check (failure-of (quietly vector-ref (vector) 0)) ? range-exception?))

    (test-case "an actor's failure is reported, and shown to the hook"
      (let ((port (open-output-string)) (seen #f))
        (unhandled-actor-exception-hook-set! (lambda (k e) (set! seen e)))
        (failure-of (parameterize ((current-error-port port)) (spawn/name 'bad error "boom")))
        (unhandled-actor-exception-hook-set! #f)
        (check (error-message seen) => "boom")
        (check (get-output-string port) ? (cut string-contains <> "boom"))))

    (test-case "timeouts"
      (let (t (spawn thread-sleep! +inf.0))
        (check-exception (thread-join! t 0.002) join-timeout-exception?)
        (check (thread-join! t (current-time) 'late) => 'late)
        (check-exception (thread-join! t "soon") exception?)
        (thread-terminate! t)
        (check-exception (thread-join! t) terminated-thread-exception?)))

    (test-case "sleepers wake in the order of their deadlines"
      (let attempt ((margin 0.02))
        (def start (+ (current-second) margin))
        (def order [])
        (def (sleep i)
          (thread-sleep! (seconds->time (+ start (* i 1e-4))))
          (set! order (cons i order)))
        (def sleepers (map (cut spawn sleep <>) '(5 1 9 3 7 0 8 2 6 4)))
        (def (asleep? t) (thread-state-waiting? (thread-state t)))
        (def (early?) (< (current-second) start))
        (while (and (early?) (not (andmap asleep? sleepers))) (thread-yield!))
        (thread-terminate! (car sleepers))
        ;; On a busy machine, the first deadline may pass before all of them sleep.
        (def in-time? (early?))
        (for-each thread-join! (cdr sleepers))
        (if in-time? (check order => '(9 8 7 6 4 3 2 1 0)) (attempt (* 2 margin)))))

    (test-case "parameters are inherited, and locals are not"
      (let (p (make-parameter 1))
        (thread-local-set! 'key 'outer)
        (check (thread-join! (parameterize ((p 2))
                               (spawn (lambda () [(p) (thread-local-get 'key)]))))
               => [2 #f])
        (check (thread-join! (thread-start! (parameterize ((p 2)) (make-root-thread p)))) => 1)
        (check (thread-local-ref 'key) => 'outer)
        (thread-local-delete! 'key)
        (check-exception (thread-local-ref 'key) unbound-key-error?)))

    (test-case "an interrupt runs in its thread, which then waits on"
      (let* ((t (blocked (spawn thread-receive))) (seen []))
        (thread-interrupt! t (lambda () (set! seen (cons (current-thread) seen))))
        (thread-interrupt! t (lambda () (set! seen (cons 2 seen))))
        (thread-send (begin (thread-yield!) (blocked t)) 'done)
        (check (thread-join! t) => 'done)
        (check seen => [2 t]))
      (let (t (blocked (quietly thread-sleep! 100)))
        (thread-interrupt! t (cut raise 'stop))
        (check (failure-of t) => 'stop)))

    (test-case "priorities and suspension"
      (let* ((order [])
             (make (lambda (priority)
                     (let (t (make-thread (lambda () (set! order (cons priority order)))))
                       (thread-base-priority-set! t priority)
                       (thread-start! t))))
             (threads (map make '(-3 -1 -4 -2))))
        (thread-suspend! (cadr threads))
        (thread-join! (caddr threads))
        (thread-resume! (cadr threads))
        (for-each thread-join! threads)
        (check order => '(-1 -4 -3 -2))))

    (test-case "groups"
      (let* ((outer (blocked (spawn/group 'outer (lambda ()
                                                   (spawn/group 'inner thread-receive)
                                                   (thread-receive)))))
             (group (thread-thread-group outer))
             (inner (car (thread-group->thread-list
                          (car (thread-group->thread-group-list group))))))
        (check (thread-group-name group) => 'outer)
        (check (thread-group-parent group) => (current-thread-group))
        (check (thread-group->thread-vector group) => (vector outer))
        (thread-group-terminate! group)
        (check-exception (thread-join! inner) terminated-thread-exception?)
        (check (thread-group->thread-list group) => [])))

    (test-case "a mutex goes to its waiters in turn"
      (let* ((m (make-mutex 'm)) (order []))
        (check (mutex-state m) => 'not-abandoned)
        (mutex-lock! m)
        (check (mutex-state m) => (current-thread))
        (check (mutex-lock! m 0.001) => #f)
        (let (waiters (map (lambda (i)
                             (blocked (spawn with-lock m (lambda () (set! order (cons i order))))))
                           '(1 2 3)))
          (check (thread-state-waiting-for (thread-state (car waiters))) => m)
          (mutex-unlock! m)
          (for-each thread-join! waiters))
        (check order => '(3 2 1))
        (mutex-lock! m #f #f)
        (check (mutex-state m) => 'not-owned)))

    (test-case "it is abandoned by an owner that ends, and unlocked by a raise"
      (let* ((m (make-mutex))
             (owner (blocked (spawn (lambda () (mutex-lock! m) (thread-receive))))))
        (thread-send owner 'go)
        (check-exception (mutex-lock! m) abandoned-mutex-exception?)
        (check (mutex-state m) => (current-thread))
        (mutex-unlock! m)
        (check-exception (with-lock m (cut error "inside")) error?)
        (let/cc leave (with-dynamic-lock m (cut leave #f)))
        (check (mutex-state m) => 'not-abandoned)))

    (test-case "the owner of a mutex has the priority of its waiter"
      (let* ((m (make-mutex)) (waiter (make-thread (cut with-lock m void))))
        (mutex-lock! m)
        (thread-base-priority-set! waiter 5)
        (blocked (thread-start! waiter))
        (check (thread-priority (current-thread)) => 5.)
        (mutex-unlock! m)
        (thread-join! waiter)
        (check (thread-priority (current-thread)) => 0.)))

    (test-case "condition variables"
      (let* ((m (make-mutex)) (condition (make-condition-variable 'c))
             (wait (lambda (timeout) (mutex-lock! m) (mutex-unlock! m condition timeout)))
             (waiters (map (lambda (i) (blocked (spawn wait #f))) '(1 2 3))))
        (check (wait 0.001) => #f)
        (condition-variable-signal! condition)
        (check (thread-join! (car waiters)) => #t)
        (check (map (cut thread-join! <> 0.002 'waits) (cdr waiters)) => '(waits waits))
        (condition-variable-broadcast! condition)
        (check (map thread-join! waiters) => '(#t #t #t))))

    (test-case "a mailbox and its cursor"
      (for-each (cut thread-send (current-thread) <>) '(a b c))
      (check (thread-mailbox-next) => 'a)
      (check (thread-mailbox-next) => 'b)
      (check (thread-mailbox-next) => 'c)
      (check (thread-mailbox-next 0 'none) => 'none)
      (thread-mailbox-extract-and-rewind)
      (thread-send (current-thread) 'd)
      (check (thread-mailbox-next) => 'a)
      (thread-mailbox-rewind)
      (check (map (lambda (i) (thread-receive)) '(1 2 3)) => '(a b d))
      (check-exception (thread-receive 0.001) mailbox-receive-timeout-exception?))

    (test-case "a table with a lock is updated by one thread at a time"
      (let* ((lock (make-mutex))
             (table (make-hash-table lock: lock))
             (add-slowly (lambda (n) (thread-yield!) (+ n (hash-ref table 'step)))))
        (hash-put! table 'step 2)
        (for-each thread-join!
                  (map (lambda (i) (spawn hash-update! table 'n add-slowly 0)) (iota 5)))
        (check (hash-ref table 'n) => 10)
        (check-exception (hash-update! table 'n raise) (cut eqv? <> 10))
        (check (mutex-state lock) => 'not-abandoned)
        (check-exception (make-hash-table lock: #t) exception?)))

    (test-case "a will is executed once its testator is dropped, or when asked"
      (let* ((executed [])
             (note (lambda (testator) (set! executed (cons testator executed))))
             (kept (string-copy "kept"))
             (waiting (make-will kept note))
             (due (make-will (list (string-copy "dropped")) note)))
        (##gc)
        (check executed => '(("dropped")))
        (check (will-testator due) => #f)
        (check (will-testator waiting) => kept :: eq?)
        (will-execute! waiting)
        (will-execute! waiting)
        (check executed => '("kept" ("dropped")))))

    (test-case "a deadlock is raised in the first thread"
      (check-exception (thread-join! (spawn thread-join! (current-thread))) deadlock-exception?))

    (test-case "a deep recursion and a continuation survive switches"
      (def (depth n) (if (= n 0) (begin (thread-yield!) 0) (+ 1 (depth (- n 1)))))
      (def (count-up)
        (let* ((n 0) (again (call/cc values)))
          (set! n (+ n 1))
          (thread-yield!)
          (if (< n 5) (again again) n)))
      (check (map thread-join! [(spawn depth 50000) (spawn count-up) (spawn depth 70000)])
             => [50000 5 70000]))))
