;; RUN: jird check %s
;; Another module is known by its summaries.
(import :std/types ./lib/shapes)
(export #t)
(def (argument) (double "2"))
(def (arity) (double 1 2))
(def (result n) (car (double n)))
(def (variable) (string-length sides))
(def (predicate x) (when (named? x) (+ x 1)))
(def (classes x) (when (circle? x) (square-side x)))
(def (count) (let-values (((a) (both))) a))
(def (class-in-clause) (compiler-typecase (make-circle 1) (circle 'ok)))
(def (assigned-by-macro) (set-unit! 'cm) (symbol->string unit))
(def (not-clean) (let (p (cons 1 2)) (spoil! p) (string-length (car p))))
;; CHECK-NOT: .ss:
;; CHECK: .ss:5:17: warning: `double` needs a number, but gets a string
;; CHECK-NOT: .ss:
;; CHECK: .ss:6:14: warning: `double` takes 1 argument, but gets 2
;; CHECK-NOT: .ss:
;; CHECK: .ss:7:17: warning: `car` needs a pair, but gets a number
;; CHECK-NOT: .ss:
;; CHECK: .ss:8:17: warning: `string-length` needs a string, but gets a fixnum
;; CHECK-NOT: .ss:
;; CHECK: .ss:9:37: warning: `+` needs a number, but gets a string
;; CHECK-NOT: .ss:
;; CHECK: .ss:10:36: warning: `square-side` needs an instance of `square`, but gets an instance of
;; CHECK-NOT: .ss:
;; CHECK: .ss:11:28: warning: this binding takes 1 value, but gets 2
;; CHECK-NOT: .ss:
