;; RUN: jird check %s
;; STATUS: 1
;; Each procedure squares the size of the type of the one before.
(import :std/types)
(the any
  (let* ((f0 (lambda (x) (cons x x)))
         (f1 (lambda (x) (f0 (f0 x))))
         (f2 (lambda (x) (f1 (f1 x))))
         (f3 (lambda (x) (f2 (f2 x))))
         (f4 (lambda (x) (f3 (f3 x))))
         (f5 (lambda (x) (f4 (f4 x))))
         (f6 (lambda (x) (f5 (f5 x)))))
    (f6 1)))
;; CHECK: error: the type of this expression is too large
;; CHECK-NOT: error:
