;; A misspelt name in a branch that never runs. A good message suggests total-price.
;; RUN: jird check %s
;; STATUS: 1
(export main)

(def (total-price items)
  (apply + items))

(def (main . args)
  (if (list? args)
    (displayln 0)
    (displayln
      (total-prise '(1 2 3)))))
;; CHECK: unbound-near-miss.ss:13:{{[0-9]+}}: error: `total-prise` is not defined; did you mean `total-price`?
;; CHECK-NOT: error:
