;; The use is named, and the rules follow.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(define-syntax swap!
  (syntax-rules ()
    ((_ a b) (let ((t a)) (set! a b) (set! b t)))))
(let ((x 1) (y 2)) (swap! x y x))
(parameterize (x) 1)
;; CHECK: no-matching-rule.scm:8:20: error: no rule of `swap!` matches this use
;; CHECK: no-matching-rule.scm:7:6: note: this pattern does not match
;; CHECK: no-matching-rule.scm:9:1: error: no rule of `parameterize` matches
;; CHECK: note: expected (_ ((parameter value) ...) body more ...)
;; CHECK-NOT: .sld
