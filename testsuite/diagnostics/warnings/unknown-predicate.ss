;; RUN: jird check %s
;; STATUS: 1
(import :std/types)
(sig size (where integer no-such?))
(def size 1)
;; CHECK: .ss:4:26: error: `no-such?` is not a predicate
