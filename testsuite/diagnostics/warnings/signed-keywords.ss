;; RUN: jird check %s
(import :std/types)
(sig pad (-> string (key width: fixnum) string))
(def (pad text width: (width #f)) text)
(def (wrong-keyword) (pad "a" width: "b"))
(def (wrong-argument) (pad width: 1 2))
(def (right) (pad width: 1 "a"))
;; CHECK-NOT: .ss:
;; CHECK: .ss:5:22: warning: `pad` needs {{.*}} for `width:`, but gets a string
;; CHECK: .ss:6:23: warning: `pad` needs a string as argument 3, but gets the number 2
;; CHECK-NOT: .ss:
