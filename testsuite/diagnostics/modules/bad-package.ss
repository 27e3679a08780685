;; A fault in a gerbil.pkg is located there.
;; RUN: jird check %s
;; STATUS: 1
(import "lib/bad-package/member")
;; CHECK: gerbil.pkg:1:11: error: expected a name such as my/package, but got `7`
;; CHECK-NOT: error:
