;; RUN: jird run --interpret %s
(import (for-syntax ./lib/scale))
(defsyntax (scaled stx) (scale 21))
(displayln (scaled))
;; CHECK: 42
