;; RUN: jird ir %s
;; An operation is copied into its loop, and so is the one clause that can handle it.
(import :std/types)
(define-effect Count (tick (-> void)))
(sig ticks (-> fixnum void ! Count))
(def (ticks n) (when (fx> n 0) (tick) (ticks (fx- n 1))))
(let (count 0)
  (handle (handler Count ((tick) k (set! count 1) (k (void)))) (ticks (read)))
  (write count))
;; CHECK-LABEL: fn $main
;; CHECK-NOT: call-direct $tick
;; CHECK-NOT: call-direct $lambda
;; CHECK: captured 0(
;; CHECK: %cell-set!
;; CHECK: end
