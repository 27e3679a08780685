;; RUN: jird gxi %s
;; A script makes the same choices as a module.
(import :std/types :std/error)
(def (kind x) 'general)
(define-specialization (kind (x string)) 'special)
(sig total integer)
(def total 0)
(displayln (kind "s") " " (kind 1) " " (compiler-typecase (cons 1 2.0) ((pair fixnum flonum) 'ok)))
(displayln (with-catch contract-violation-error? (lambda () (set! total 'many))))
;; CHECK: special general ok
;; CHECK-NEXT: #t
