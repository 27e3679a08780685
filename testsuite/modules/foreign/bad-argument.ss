;; RUN: jird run --interpret %s
;; RUN: jird run %s
;; STATUS: 70
(import :std/foreign)
(begin-ffi (byte-abs) (define-c-lambda byte-abs (int8) int "abs"))
(displayln (byte-abs 300))
;; CHECK: bad-argument.ss:6:12: error: byte-abs: expected an exact integer from -128 to 127, but got 300
