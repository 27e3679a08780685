;; RUN: jird ir --after=types %s
;; `fx+` is `+` between checks, so its counter is proved like any other.
(def (total v)
  (let loop ((i 0) (sum 0.))
    (if (fx< i (vector-length v)) (loop (fx1+ i) (fl+ sum (vector-ref v i))) sum)))
(raise total)
;; CHECK-LABEL: fn $total(
;; CHECK-NOT: check index
;; CHECK-NOT: check fixnum
;; CHECK: %small+
;; CHECK-NOT: check fixnum
