;; lib/cycle-a and lib/cycle-b import each other. The message should show the
;; whole chain of imports, which starts at the marked line.
;; RUN: jird check %s
;; STATUS: 1
(import "lib/cycle-a")
(export main)

(def (main . args)
  (displayln (from-a 3)))
;; CHECK: import-cycle.ss:5:{{[0-9]+}}: error: these modules import each other: :cycle-a -> :cycle-b -> :cycle-a
;; CHECK-NOT: error:
