;; RUN: jird gxi %s
(import ./lib/scale)
(def (show) (displayln unlisted " " replaced))
(def replaced 'own)
(show)
(extern (other unlisted))
(displayln other)
;; CHECK: unlisted own
;; CHECK-NEXT: unlisted
