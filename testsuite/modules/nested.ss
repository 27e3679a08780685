;; A nested module sees the names around it, and runs only if it is imported.
;; RUN: jird run --interpret %s
;; RUN: jird run %s
(import "lib/show" "lib/nests")
(def (outer) 'outer)
(module silent (show 'never))
(module a
  (export #t)
  (module b (export from-b) (def (from-b) (outer)))
  (import b)
  (def (from-a) [(from-b)]))
(import a inner (prefix-in (in: "lib/nests" inner) again-))
(show (from-a) deep again-deep)
;; CHECK-NOT: never
;; CHECK: ((outer) deep deep)
