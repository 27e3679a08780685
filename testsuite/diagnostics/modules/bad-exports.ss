;; Export sets of the wrong shape.
;; RUN: jird check %s
;; STATUS: 1
(def a 1)
(def b 2)
(export a (rename: b a))
(export (rename-out #t (c d)))
(export (sideways a))
(export (struct-out a))
;; CHECK: :6:11: error: `a` is exported twice, with different meanings
;; CHECK: :7:25: error: `c` is not in #t
;; CHECK: :8:9: error: expected a name, #t, or a set
;; CHECK: :9:21: error:
;; CHECK-NOT: error:
