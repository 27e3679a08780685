;; A module runs its body, and then its `main` on the arguments. The result does not matter.
;; RUN: jird run --interpret %s a "b c"
;; RUN: jird run %s a "b c"
(import "lib/show")
(export (rename: start main))
(def (start first . rest) (show first rest) #f)
(show 'body)
;; CHECK: (body)
;; CHECK-NEXT: ("a" ("b c"))
