;; RUN: jird run %s
;; RUN: jird run --interpret %s
;; STATUS: 70
(export main)
(def (main . arguments)
  (match (cons 1 arguments)
    ([] 'empty)))
;; CHECK: :6:3: error: No clause matching (1)
