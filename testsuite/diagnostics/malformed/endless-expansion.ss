;; The expansion never ends. Stop within seconds and name the use that started it.
;; RUN: jird check %s
;; STATUS: 1
(export main)

(defrules deeper ()
  ((_ x) (list (deeper (+ x 1)))))

(def (main . args)
  (displayln
    (deeper 0)))
;; CHECK: endless-expansion.ss:11:{{[0-9]+}}: error: the expansion of `deeper` does not end
;; CHECK-NOT: error:
