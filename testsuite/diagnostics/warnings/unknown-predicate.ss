;; RUN: jird check %s
;; STATUS: 1
(import :std/types)
(sig size (where integer no-such?))
(def size 1)
;; CHECK: .ss:5:11: error: the predicate `no-such?` of a `where` is not defined
