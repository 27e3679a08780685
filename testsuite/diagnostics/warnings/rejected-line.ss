;; RUN: jird check %s
;; STATUS: 1
;; A line with an error gets no warning as well.
(def (f) => (Maybe :fixnum) "one")
;; CHECK-NOT: : warning:
;; CHECK: : error:
;; CHECK-NOT: : warning:
