;; RUN: jird check %s
;; STATUS: 1
(try (catch (e) e))
;; CHECK: :3:1: error: `try` needs a body
(try 1 (finally 2) (catch (e) e))
;; CHECK: :5:8: error: the `finally` clause must be the last
(try 1 (catch e e))
;; CHECK: :7:15: error: expected `(predicate name)`, `(name)` or `_`
(cut list <...> 1)
;; CHECK: :9:17: error: `<...>` must be the last operand
(set! (length '(1)) 2)
;; CHECK: :11:8: error: `length-set!` is not defined
(let ((x 1) (y)) x)
;; CHECK: :13:13: error: expected a binding (name value)
(alet (1 2 3) 4)
;; CHECK: :15:{{[0-9]+}}: error: expected a binding (name value) or a test
(defvalues (a a) (values 1 2))
;; CHECK: :17:12: error: expected names that all differ
