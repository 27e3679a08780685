;; RUN: jird check --werror %s
;; STATUS: 1
(def (f) (car 1))
;; CHECK: :3:10: warning:
