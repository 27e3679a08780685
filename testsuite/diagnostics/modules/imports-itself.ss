;; The main module may be part of a cycle.
;; RUN: jird check %s
;; STATUS: 1
(import ./imports-itself)
;; CHECK: :4:9: error: these modules import each other: :imports-itself -> :imports-itself
;; CHECK-NOT: error:
