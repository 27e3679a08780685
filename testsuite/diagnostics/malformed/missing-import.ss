;; The second module does not exist.
;; RUN: jird check %s
;; STATUS: 1
(import "lib/shapes"
        "lib/no-such-module")
(export main)

(def (main . args)
  (displayln (square-area 3)))
;; CHECK: missing-import.ss:5:{{[0-9]+}}: error: there is no module "lib/no-such-module"
;; CHECK-NOT: error:
