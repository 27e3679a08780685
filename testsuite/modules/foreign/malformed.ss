;; RUN: jird check %s
;; STATUS: 1
(import :std/foreign)
(begin-ffi (a)
  (define-c-lambda a (integer) int)
  (define-c-lambda no-c-name () int)
  (c-define-type int long)
  (define b (c-lambda (void) int "f")))
;; CHECK: :5:23: error: `integer` is not a C type
;; CHECK: :6:20: error: expected a name that C allows
;; CHECK: :7:18: error: `int` is a built-in C type
;; CHECK: :8:24: error: expected the type of a value
