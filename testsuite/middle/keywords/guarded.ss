;; RUN: jird ir --after=known-calls %s
;; A positional argument of unknown type may be a keyword, so the call has two ways.
(export main)
(def (box-of width height: (height 1)) [width height])
(def (main width) (box-of width height: 3))
;; CHECK: test keyword
;; CHECK: call-known($box-of{{[.0-9]*}} %{{[0-9]+}} 3)
