;; RUN: jird run %s
;; STATUS: 5
(import :std/foreign)
(begin-ffi (leave) (define leave (c-lambda (int) void "exit")))
(displayln "buffered")
(leave 5)
;; CHECK: buffered
