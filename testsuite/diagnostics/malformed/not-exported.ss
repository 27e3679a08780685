;; lib/shapes defines multiply but does not export it.
;; RUN: jird check %s
;; STATUS: 1
(import "lib/shapes")
(export main)

(def (main . args)
  (displayln (square-area 3))
  (displayln (multiply 3 4)))
;; CHECK: not-exported.ss:9:{{[0-9]+}}: error: `multiply` is not defined
;; CHECK: lib/shapes.ss:3:7: note: :shapes defines it, but does not export it
;; CHECK-NOT: error:
