;; These forms need a top level that runs one form at a time.
;; RUN: jird check %s
;; STATUS: 1
(reload "lib/left")
;; CHECK: :4:1: error: `reload` works only at the top level of a script or of the REPL
;; CHECK-NOT: error:
