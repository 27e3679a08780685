;; A module defines a name once.
;; RUN: jird check %s
;; STATUS: 1
(def size 1)
(def (size) 2)
;; CHECK: :5:7: error: `size` is bound twice
;; CHECK: :4:6: note: first bound here
;; CHECK-NOT: error:
