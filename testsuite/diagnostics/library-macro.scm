;; What a library macro introduces is reported at its use.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(guard (e oops) 1)
(guard (e (else)) 1)
;; CHECK: library-macro.scm:5:11: error: expected a clause
;; CHECK: library-macro.scm:6:1: error: expected an expression after `else`
;; CHECK-NOT: .sld
