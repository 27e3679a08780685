;; One closing parenthesis too many.
;; RUN: jird check %s
;; STATUS: 1
(export main)

(def (double x)
  (* x 2)))

(def (main . args)
  (displayln (double 21)))
;; CHECK: extra-paren.ss:7:{{[0-9]+}}: error: this parenthesis closes nothing
;; CHECK-NOT: error:
