;; The primitives and the R7RS forms that Gerbil lacks are not in the prelude.
;; RUN: jird check %s
;; STATUS: 1
(def a %list)
(def b ##%list)
(def c raise-continuable)
;; CHECK: :4:8: error: `%list` is not defined
;; CHECK: :5:8: error: `##%list` is not defined
;; CHECK: :6:8: error: `raise-continuable` is not defined
;; CHECK-NOT: error:
