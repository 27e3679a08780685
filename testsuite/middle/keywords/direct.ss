;; RUN: jird ir --after=known-calls %s
;; Literal keywords are sorted at compile time, and constant defaults are filled in.
(export main)
(def (box-of width height: (height 1) depth: (depth 2)) [width height depth])
(def (main) (box-of depth: 9 7))
;; CHECK-NOT: sort-arguments
;; CHECK: call-known($box-of 7 1 9)
;; CHECK-NOT: sort-arguments
