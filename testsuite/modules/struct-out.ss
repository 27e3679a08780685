;; `struct-out` exports the names of a class.
;; RUN: jird run --interpret %s
(import "lib/show")
(module shapes
  (export (struct-out point))
  (defstruct point (x y)))
(import shapes)
(def p (make-point 1 2))
(set! (point-x p) 3)
(show (point? p) (point-x p) (with ((point _ y) p) y) (eq? point::t (class-of p)))
;; CHECK: (#t 3 2 #t)
