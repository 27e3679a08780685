;; RUN: jird run --interpret %s
;; Where a name can be defined again, a call that must fail is a warning, and raises when it runs.
(import :std/error)
(eval '(def (twice (n : :fixnum)) (* n 2)))
(displayln (with-catch contract-violation-error? (lambda () (eval '(twice "two")))))
(eval '(def (twice text) (string-append text text)))
(displayln (eval '(twice "two")))
;; CHECK: #t
;; CHECK-NEXT: twotwo
;; CHECK: warning: `twice` needs a value of type :fixnum for `n`, but this is of type :string
;; CHECK-NOT: warning
