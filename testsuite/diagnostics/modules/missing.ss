;; Each missing module is reported, and the names that they might have given are not.
;; RUN: jird check %s
;; STATUS: 1
(import :no/such ./nowhere)
(def (f) (from-there))
(import :jird/lists (group-in :scheme base nothing))
;; CHECK: :4:9: error: there is no module :no/such
;; CHECK: looked for no/such.ss in .
;; CHECK: :4:18: error: there is no module ./nowhere
;; CHECK: :6:9: error: :jird/lists is internal to jird
;; CHECK: :6:44: error: there is no module :scheme/nothing
;; CHECK-NOT: error:
