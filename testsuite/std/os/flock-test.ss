(import :std/test :std/error :std/os/device :std/os/fcntl :std/os/fdio :std/os/flock
        :std/os/temporaries)
(export flock-test)

(defrule (with-two-devices (path first second) body ...)
  (call-with-temporary-file-name "jird"
    (lambda (path)
      (let ((first (open path (fxior O_RDWR O_CREAT) #o600))
            (second (open path (fxior O_RDWR O_CREAT) #o600)))
        (unwind-protect (let () body ...) (close first) (close second))))))

(def flock-test
  (test-suite "advisory locks"
    (test-case "free and contended"
      (with-two-devices (path a b)
        (check [(flock a LOCK_SH) (flock b LOCK_SH)] => [0 0])
        (check (flock b LOCK_EX) => #f)
        (check (flock a LOCK_UN) => 0)
        (check (flock b LOCK_EX) => 0)
        (check (flock a LOCK_SH) => #f)))
    (test-case "waiting lets other threads run"
      (with-two-devices (path a b)
        (flock a LOCK_EX)
        (check-exception (flock/block b LOCK_SH .01) timeout-error?)
        (check-exception (flock/block (OSDevice-fd b) LOCK_SH 0) timeout-error?)
        (spawn flock a LOCK_UN)
        (check (flock/block b LOCK_EX 30) ? void?)))
    (test-case "closing ends a wait"
      (with-two-devices (path a b)
        (flock a LOCK_EX)
        (spawn close b)
        (check-exception (flock/block b LOCK_EX 30) io-closed-error?)))
    (test-case "opening with a lock"
      (with-two-devices (path a b)
        (let (dev (open-output-file/lock path))
          (check-exception (open-input-file/lock path 0) timeout-error?)
          (close dev))
        (let (port (open-file/lock path LOCK_EX direction: 'out flags: O_WRONLY mode: 0))
          (check (flock a LOCK_SH) => #f)
          (display "text" port)
          (close-port port))
        (check [(flock a LOCK_EX) (read-file-string path)] => [0 "text"])))
    (test-case "a dropped device gives up its lock"
      (with-two-devices (path a b)
        (thread-join! (spawn (lambda () (open-output-file/lock path) (void))))
        (##gc)
        (check (flock a LOCK_EX) => 0)))))
