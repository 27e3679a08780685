(import :std/os/error :std/os/pid :std/os/signal :std/os/signal-handler :std/test)
(cond-expand (linux (import :std/os/signalfd)) (else))
(export signal-test)

(def (set-of . signals)
  (let (set (make_sigset))
    (for-each (cut sigaddset set <>) signals)
    set))

(def signal-test
  (test-suite "signals"
    (test-case "sets"
      (let (set (set-of SIGHUP SIGINT))
        (sigdelset set SIGINT)
        (check (map (cut sigismember set <>) [SIGHUP SIGINT]) => '(1 0))
        ;; POSIX leaves it to the C library whether this fails.
        (check (sigismember set 100000) => (cond-expand (musl 0) (else -1)))
        (sigfillset set)
        (check (sigismember set SIGINT) => 1)
        (check-exception (sigaddset (u8vector 0) SIGHUP) type-exception?)))

    (cond-expand
     (linux (test-case "Linux's own signals"
              (check [SIGIOT SIGPOLL] => [SIGABRT SIGIO])
              (check (< SIGSTKFLT SIGPWR SIGRTMIN SIGRTMAX SIGMAX) => #t)
              (check (sigismember (set-of SIGRTMIN) SIGRTMIN) => 1)))
     (else))

    (test-case "a child is killed"
      (let (child (open-process [path: "cat"]))
        (kill (process-pid child) SIGTERM)
        (check (process-status child) => SIGTERM)
        (check-exception (kill (getpid) 100000) os-error?)))

    (test-case "handlers"
      (let (me (current-thread))
        (add-signal-handler! SIGUSR1 (cut thread-send me 'first))
        (add-signal-handler! SIGUSR2 (cut thread-send me 'second))
        (kill (getpid) SIGUSR2)
        (check (thread-receive) => 'second)
        (kill (getpid) SIGUSR1)
        (check (thread-receive) => 'first)
        (for-each remove-signal-handler! [SIGUSR1 SIGUSR2])
        (check-exception (thread-receive) deadlock-exception?)
        (check-exception (add-signal-handler! SIGKILL void) os-error?)))

    (cond-expand
      (linux
       (test-case "a blocked signal is read from a device"
         (let* ((previous (make_sigset)) (device (signalfd (set-of))))
           (sigprocmask SIG_BLOCK (set-of SIGHUP) previous)
           (signalfd-reset! device (set-of SIGHUP))
           (spawn kill (getpid) SIGHUP)
           (let (info (signalfd-read device))
             (check (signalfd-siginfo-signo info) => SIGHUP)
             (check (signalfd-siginfo-pid info) => (getpid)))
           (sigprocmask SIG_SETMASK previous #f))))
      (else))))
