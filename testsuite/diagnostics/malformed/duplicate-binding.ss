;; The same name is bound twice in one let; name the second.
;; RUN: jird check %s
;; STATUS: 1
(export main)

(def (main . args)
  (let ((low 1)
        (high 9)
        (low 2))
    (displayln (- high low))))
;; CHECK: duplicate-binding.ss:9:{{[0-9]+}}: error: `low` is bound twice
;; CHECK-NOT: error:
