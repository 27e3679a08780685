;; RUN: jird check --target x86_64-freebsd %s
;; STATUS: 1
(import :std/os/kqueue :std/os/epoll)
;; CHECK-NOT: kqueue needs
;; CHECK: other-kernel.ss:3:24: error: :std/os/epoll needs Linux, and this program is for x86_64-freebsd
