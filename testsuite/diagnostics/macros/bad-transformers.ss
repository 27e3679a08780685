;; A faulty transformer is reported once, and not again where it is used.
;; RUN: jird check %s
;; STATUS: 1
(def (helper stx) stx)
(defsyntax (wrong-phase stx) (helper stx))
;; CHECK: bad-transformers.ss:5:31: error: `helper` is not defined
;; CHECK: bad-transformers.ss:4:7: note: {{.*}}`begin-syntax`
(defsyntax (bare stx) (syntax-case stx () ((_ x) (list x))))
;; CHECK: bad-transformers.ss:8:56: error: `x` is a pattern variable; write #'x
(defsyntax (flat stx) (syntax-case stx () ((_ x ...) #'(list x))))
;; CHECK: bad-transformers.ss:10:62: error: `x` needs as many ellipses
(def (f) (begin-syntax 1) 2)
;; CHECK: bad-transformers.ss:12:10: error: `begin-syntax` may stand only at the top level
(defalias ping pong)
;; CHECK: bad-transformers.ss:14:16: error: `pong` is not defined
(list (wrong-phase) (bare 1) (flat 1))
;; CHECK-NOT: error:
