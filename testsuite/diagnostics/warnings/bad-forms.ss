;; RUN: jird check %s
;; STATUS: 1
(import :std/types)
(sig absent integer)
(sig twice integer)
(sig twice string)
(def twice 1)
(sig untyped no-such-type)
(def untyped 1)
(define-specialization (when (x fixnum)) 1)
(def (late) (compiler-typecase 1 (else 1) (fixnum 2)))
;; CHECK-NOT: .ss:
;; CHECK: .ss:4:1: error: this `sig` must come before a definition of `absent` in the same body
;; CHECK-NOT: .ss:
;; CHECK: .ss:6:1: error: `twice` already has a `sig`
;; CHECK-NOT: .ss:
;; CHECK: .ss:8:14: error: `no-such-type` is not a type
;; CHECK-NOT: .ss:
;; CHECK: .ss:10:25: error: `when` is not a procedure, so it cannot be specialized
;; CHECK-NOT: .ss:
;; CHECK: .ss:11:43: error: the `else` clause must be the last
;; CHECK-NOT: .ss:
