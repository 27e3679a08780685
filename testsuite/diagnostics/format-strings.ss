;; RUN: jird check %s
;; A wrong literal format string is reported where it stands.
(import :std/format)
(export report)
(def (report name)
  (printf "~a has ~d~%" name)
  (format "~z" name))
;; CHECK: :6:11: warning: this format string takes 2 arguments, but gets 1
;; CHECK: :7:11: warning: this format string has the unknown directive ~z
