;; A script's top level may never define a name.
;; RUN: jird gxi %s
;; STATUS: 70
(def (total) (+ tax 1))
(total)
;; CHECK: never-defined.ss:4:17: error: tax: not defined
