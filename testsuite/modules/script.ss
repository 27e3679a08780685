;; A script runs one form at a time. A form that fails names the import that it may lack.
;; RUN: jird gxi %s
;; STATUS: 70
(def (early) (late))
(def (late) 'first)
(displayln (early))
(def (late) 'second)
(displayln (early))
(check (early) => 'second)
;; CHECK: first
;; CHECK-NEXT: second
;; CHECK: `check` is not defined; it needs (import :std/test)
