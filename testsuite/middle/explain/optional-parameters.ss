;; RUN: jird explain --json %s
;; The contract of an optional or a keyword parameter is one entry check, and `main` has none.
(export by-position by-keyword main)
(defstruct Item (weight))
(def (by-position (x :? Item := #f)) (and x x.weight))
(def (by-keyword x: (x :? Item := #f)) (and x x.weight))
(def (main) 0)
;; CHECK-NOT: "kept": true, "entry": false
;; CHECK: "by-position", {{.*}} "kept": true, "entry": true
;; CHECK-NOT: "kept": true, "entry": false
;; CHECK: "by-keyword", {{.*}} "kept": true, "entry": true
;; CHECK-NOT: "kept": true
;; CHECK-NOT: "main"
