(import :std/test :std/os/device :std/os/error :std/os/fd :std/os/fdio :std/os/pipe)
(export epoll-test)

(cond-expand
  (linux
   (import :std/os/epoll)

   (def epoll-test
     (test-suite "epoll"
       (test-case "adding, changing and removing"
         (let-values (((in out) (pipe)) ((epoll) (epoll-create)) ((events) (make-epoll-events 4)))
           (epoll-ctl-add epoll in EPOLLIN)
           (check-exception (epoll-ctl-add epoll in EPOLLIN) os-error?)
           (check (epoll-wait epoll events 4) => 0)
           (spawn fdwrite out #u8(1))
           (check (device-wait-input! epoll 30) => #t)
           (check (epoll-wait epoll events 4) => 1)
           (check [(epoll-event-fd events 0) (epoll-event-events events 0)] => [(fd-e in) EPOLLIN])
           (epoll-ctl-mod epoll (fd-e in) (fxior EPOLLIN EPOLLET))
           (check (+ (epoll-wait epoll events 4) (epoll-wait epoll events 4)) => 1)
           (epoll-ctl-del epoll in)
           (check-exception (epoll-ctl-del epoll in) os-error?)
           (for-each close [in out epoll]))))))
  (else
   (def epoll-test
     (test-suite "epoll: skipped, since it needs Linux"
       (test-case "the module does not compile"
         (check-exception (eval '(import :std/os/epoll)) syntax-error?))))))
