;; RUN: jird ir --after=ssa %s
;; The module gives a method to a class of the prelude, whose own module it does not import.
(import :std/time/timeout)
(displayln (timeout? (eval 1)))
;; CHECK: fn $main
;; CHECK-NOT: global-set !gerbil/core/time#
