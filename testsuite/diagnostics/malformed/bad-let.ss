;; One binding has two expressions; name that binding, not the start of the let.
;; RUN: jird check %s
;; STATUS: 1
(export main)

(def (main . args)
  (let ((width 3)
        (height 4 5)
        (depth 6))
    (displayln (* width height depth))))
;; CHECK: bad-let.ss:8:{{[0-9]+}}: error: expected a binding
;; CHECK-NOT: error:
