;; RUN: jird explain %s
;; A check deep inside a library procedure does not take the name of an argument by its position.
(export rename)
(def (rename id suffix) (stx-identifier id id suffix))
;; CHECK-NOT: `id` is a procedure
;; CHECK: checks removed
