;; Independent errors are all reported.
;; RUN: jird check %s
;; STATUS: 1
(export run wlak)
(def (walk) (lenght '()))
(def (run) (if))
(def (hop) (import "lib/left") 1)
(def (skip) (##no-such-primitive))
;; CHECK: :4:13: error: `wlak` is exported, but is not defined; did you mean `walk`?
;; CHECK: :5:14: error: `lenght` is not defined; did you mean `length`?
;; CHECK: :6:12: error: malformed `if`
;; CHECK: :7:12: error: `import` may stand only at the top level of a module
;; CHECK: :8:14: error: `##no-such-primitive` is not defined
;; CHECK-NOT: error:
