(import :std/test :std/error :std/os/device :std/os/error :std/os/fcntl :std/os/fd :std/os/fdio
        :std/os/hostname :std/os/pid :std/os/pipe)
(export device-test)

(def ((errno? errno) e) (and (os-error? e) (= (os-error-errno e) errno)))
(def (has? flags flag) (= (fxand flags flag) flag))

(def device-test
  (test-suite "devices, pipes and errors"
    (test-case "a pipe does not block"
      (let-values (((in out) (pipe)) ((bytes) (make-u8vector 4 0)))
        (check [(fd? in) (fd-type? in 'pipe) (fdread in bytes)] => [#t #t #f])
        (check (device-read in bytes 0 4) => (- EAGAIN))
        (check (device-wait-input! in .005) => #f)
        (spawn fdwrite out #u8(1 2 3) 1)
        (check (device-wait-input! in 30) => #t)
        (check (fdread in bytes 1) => 2)
        (check bytes => #u8(0 2 3 0))
        (check-exception (fdread in bytes 3 5) exception?)
        (check-exception (fdwrite in bytes) io-closed-error?)
        (close out)
        (check (fdread in bytes) => 0)
        (close in)
        (check-exception (fdread in bytes) io-closed-error?)))
    (test-case "a broken pipe raises"
      (let-values (((in out) (pipe)))
        (close in)
        (check-exception (fdwrite out #u8(1)) (errno? EPIPE))
        (close out)))
    (test-case "flags"
      (let-values (((in out) (pipe 'in)))
        (check [(has? (fd-getfl in) O_NONBLOCK) (has? (fd-getfl out) O_NONBLOCK)] => [#t #f])
        (check (has? (fd-getfd out) FD_CLOEXEC) => #t)
        (fd-setfd! in 0)
        (check (fd-getfd in) => 0)
        (check-exception (fcntl in -1 1) (errno? EINVAL))
        (close in)
        (close out)
        (check-exception (close out) (errno? EBADF))))
    (test-case "ports on descriptors"
      (let-values (((in out) (pipe 'none)))
        (call-with-port (fdopen-port out 'out "out") (cut write '(1 "é") <>))
        (check (call-with-port (fdopen-port in 'in "in") read) => '(1 "é"))))
    (test-case "statuses"
      (let (statuses [(- EINTR) (- EAGAIN) (- EINTR) 3 (- EPERM)])
        (def (next) (begin0 (car statuses) (set! statuses (cdr statuses))))
        (check (do-retry-nonblock (next) (next) EAGAIN) => #f)
        (check (do-syscall (next) EAGAIN) => 3)
        (check-exception (check-os-error (next)) (errno? EPERM)))
      (check (strerror ENOENT) => "No such file or directory")
      (check-exception (check-ptr (not 1)) foreign-allocation-error?))
    (test-case "the process"
      (check-not-equal? (getpid) (getppid))
      (check (hostname) => (host-name)))))
