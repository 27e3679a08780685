;; RUN: jird check %s
;; STATUS: 1
(defstruct a (x y x))
(defstruct b (x) shiny: #t)
(defstruct c (x) final:)
(defstruct d ((x :)))
(defstruct e ((x : Absent)))
(deftype Loop Loop)
(defmethod {m Loop} void)
(def (f self) (@next-method self))
;; CHECK: bad-definitions.ss:3:19: error: the slot `x` appears twice
;; CHECK: bad-definitions.ss:4:18: error: `shiny:` is not an option here
;; CHECK: bad-definitions.ss:5:18: error: the option `final:` needs a value
;; CHECK: bad-definitions.ss:6:18: error: expected a contract
;; CHECK: bad-definitions.ss:7:20: error: `Absent` is not a type
;; CHECK-NOT: bad-definitions.ss:7:20
;; CHECK: bad-definitions.ss:9:15: error: the type `Loop` is defined by itself
;; CHECK: bad-definitions.ss:10:15: error: `@next-method` has a meaning only inside `defmethod`
