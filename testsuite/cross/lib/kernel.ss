;; Both a program and its macros import this.
(export kernel)

(cond-expand
  (bsd (import :std/os/kqueue)
       (def (kernel) (kqueue-close (kqueue)) 'bsd))
  (linux (import :std/os/epoll)
         (def (kernel) 'linux)))
