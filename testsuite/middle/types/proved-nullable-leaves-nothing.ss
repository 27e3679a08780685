;; RUN: jird ir --after=types %s
;; Once a nullable contract is proved, not even its truth test is left.
(export main)
(defstruct Node (next))
(def (main . args)
  (let (node (and (pair? args) (Node #f)))
    (:? node Node)))
;; CHECK-LABEL: fn $main.2
;; CHECK: branch
;; CHECK-NOT: branch
;; CHECK: end
