;; RUN: jird check --notes %s
(export twice)
(def (twice (x : :flonum)) (and (number? x) (+ x x)))
;; CHECK: notes.ss:3:33: note: folded the test
;; CHECK: notes.ss:3:45: note: removed the type check
;; CHECK: notes.ss:3:45: note: `+` is specialized to `fl+`
