;; A transformer's complaint points at the part that the user wrote.
;; RUN: jird check %s
;; STATUS: 1
(defsyntax (names stx)
  (syntax-case stx ()
    ((_ id ...) (begin (check-duplicate-identifiers #'(id ...) stx) #''(id ...)))))
(names a b
       a)
;; CHECK: syntax-errors.ss:8:8: error: duplicate identifier: a
;; CHECK: syntax-errors.ss:7:1: note: in this use of `names`
(names . a)
;; CHECK: syntax-errors.ss:11:1: error: no rule of `names` matches this use
;; CHECK: syntax-errors.ss:6:6: note: this pattern does not match
(defsyntax (pairs stx)
  (with-syntax ((((key value) ...) (stx-cdr stx))) #''(key ...)))
(pairs (a 1) b)
;; CHECK: syntax-errors.ss:16:{{[0-9]+}}: error: no pattern matches `((a 1) b)`
(defsyntax (passes-on stx)
  (try (raise-syntax-error #f "not today" stx) (catch (e) (raise e))))
(passes-on)
;; CHECK: syntax-errors.ss:20:1: error: not today
(defrule (named x) (identifier? #'x) 'x)
(named 1)
;; CHECK: syntax-errors.ss:23:1: error: no rule of `named` matches this use
;; CHECK: note: this pattern, or its guard, does not match
