;; Brackets are not parentheses.
;; RUN: jird check %s
;; STATUS: 1
(def (pair-up a b)
  (let (both [a b))
    both]))
;; CHECK: wrong-closer.ss:5:18: error: expected `]`, but got `)`
;; CHECK: wrong-closer.ss:5:14: note: to close this
