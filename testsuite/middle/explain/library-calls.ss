;; RUN: jird explain %s
;; The checks of a library procedure belong to the call, and have the names of its arguments.
(export show both)
(def (show x) (displayln x))
(def (both a b) [(hash-merge a b) (hash-merge b a)])
;; CHECK-NOT: show  {{[1-9]}} kept
;; CHECK: both  {{[1-9]}} kept
;; CHECK: kept {{.*}}`a` is a hash table
;; CHECK: kept {{.*}}`b` is a hash table
