;; RUN: jird check %s
;; STATUS: 1
(def (late (a 1) b) b)
;; CHECK: :3:18: error: `b` needs a default
(def (twice k: a k: b) a)
;; CHECK: :5:18: error: `k:` appears twice
(def (dangling a k:) a)
;; CHECK: :7:18: error: `k:` must be followed by a parameter
(def (same a k: (a 1)) a)
;; CHECK: :9:18: error: `a` is bound twice
(def (two-defaults (a 1 := 2)) a)
;; CHECK: :11:20: error: expected one default
(def (number 5) 5)
;; CHECK: :13:14: error: expected a parameter
(def* clauses (((a 1)) a))
;; CHECK: :15:16: error: expected parameters without defaults or keywords
(def (typed (a : :nothing)) a)
;; CHECK: :17:18: error: {{.*}}:nothing
(late (twice) (dangling))
;; CHECK-NOT: error
