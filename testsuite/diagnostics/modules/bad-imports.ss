;; Import sets of the wrong shape.
;; RUN: jird check %s
;; STATUS: 1
(import (rename-in "lib/left" (lfet l)))
(import (prefix-in "lib/left"))
(import (phi: one "lib/left"))
(import left 7)
(import (in: "lib/left" inner))
;; CHECK: :4:32: error: `lfet` is not in "lib/left"; did you mean `left`?
;; CHECK: :5:9: error: expected (prefix-in set name)
;; CHECK: :6:15: error: expected a phase
;; CHECK: :7:9: error: expected a module such as
;; CHECK: :7:14: error: expected a module such as
;; CHECK: :8:25: error: :left has no nested module `inner`
;; CHECK-NOT: error:
