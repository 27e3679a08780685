;; `@expand` works with the macros of the top level.
;; RUN: jird run --interpret %s
(eval '(begin (defrule (inner x) (if x 1 2)) (defrule (outer x) (inner x))))
(eval '(macro-expand1 '(outer 5)))
(eval '(@expand1 (outer #t)))
(eval '(@expand (outer #t)))
;; CHECK: (inner 5)
;; CHECK-NEXT: (inner #t)
;; CHECK-NEXT: (%#if (%#quote #t)
