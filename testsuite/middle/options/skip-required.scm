;; RUN: jird ir --skip closures %s
;; STATUS: 1
;; CHECK: --skip: closures not in {{.*}}inline-2
