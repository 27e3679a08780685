;; No rule takes three operands; name the use, not the definition.
;; RUN: jird check %s
;; STATUS: 1
(export main)

(defrules exchange! ()
  ((_ a b)
   (let ((saved a))
     (set! a b)
     (set! b saved))))

(def (main . args)
  (let ((x 1) (y 2) (z 3))
    (exchange! x y z)
    (displayln x y z)))
;; CHECK: no-matching-rule.ss:14:{{[0-9]+}}: error: {{.*}}`exchange!`
;; CHECK-NOT: error:
