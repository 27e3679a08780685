;; `@expand` works with the macros of the top level.
;; RUN: jird run --interpret %s
(eval '(begin (defrule (inner x) (if x 1 2)) (defrule (outer x) (inner x))))
(eval '(@expand1 (outer #t)))
(eval '(@expand (outer #t)))
;; CHECK: (inner #t)
;; CHECK-NEXT: (%#if (%#quote #t)
