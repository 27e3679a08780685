;; The second run reads the variable from an interface, where its type leads back to it.
;; RUN: jird run --interpret %s
;; RUN: jird run --interpret %s
(import "lib/own-predicate")
(displayln (small? "a"))
;; CHECK: #t
