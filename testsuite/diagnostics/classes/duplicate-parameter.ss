;; RUN: jird check %s
;; STATUS: 1
(interface Shape (move by by))
(interface (Figure Shape))
(def (nudge s) (Shape-move s 1 2))
;; CHECK: .ss:3:27: error: `by` is bound twice
;; CHECK-NOT: error:
