;; Independent errors are reported in one run.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(lambda (a b a) a)
(if)
(lambda (x 1) x)
(list (define y 1))
(lambda () (define z 1))
(cond (else 1) (#t 2))
(list if ())
(define w 1 2)
(list w `,@w)
(lambda ((s : :string)) s)
;; CHECK: bad-forms.scm:5:14: error: `a` is bound twice
;; CHECK: bad-forms.scm:6:1: error: malformed `if`: expected (if test consequent [alternative])
;; CHECK: bad-forms.scm:7:12: error: expected a name, but got `1`
;; CHECK: bad-forms.scm:8:7: error: expected an expression, but this is a definition
;; CHECK: bad-forms.scm:9:12: error: a body must end in an expression
;; CHECK: bad-forms.scm:10:7: error: the `else` clause must be the last
;; CHECK: bad-forms.scm:11:7: error: `if` is syntax
;; CHECK: bad-forms.scm:11:10: error: `()` is not an expression
;; CHECK: bad-forms.scm:12:1: error: the definition of `w` needs exactly one value
;; CHECK-NOT: `w` is not defined
;; CHECK: bad-forms.scm:13:10: error: `,@` must be an item
;; CHECK: bad-forms.scm:14:10: error: expected a name
