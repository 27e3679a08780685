;; An unbound name points to the module that exports it.
;; RUN: jird check %s
;; STATUS: 1
(import (only-in "lib/left" name))
(def (f) left)
(def (g) (if-let (x 1) x 2))
(def (h) (guard (e (#t e)) 1))
;; CHECK: :5:10: error: `left` is not defined
;; CHECK: note: :left exports it, but it is not imported here
;; CHECK: :6:11: error: `if-let` is not defined; it needs (import :std/sugar)
;; CHECK: :7:11: error: `guard` is not defined; it needs (import :scheme/base)
;; CHECK-NOT: error:
