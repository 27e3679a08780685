;; RUN: jird ir --after=contify-2 %s
;; Once `each` is inlined, the procedure that it was passed is called in one place, and joins the loop.
(import (scheme base) (scheme write))
(define (each visit items)
  (let loop ((items items))
    (when (pair? items) (visit (car items)) (loop (cdr items)))))
(define (f v items) (each (lambda (x) (vector-set! v 0 x)) items))
(define (g v items) (each (lambda (x) (set-car! v x)) items))
(write (list f g))
;; CHECK-LABEL: fn $f(
;; CHECK-NOT: {{call|lambda}}
;; CHECK: vector-set!(
;; CHECK-NOT: {{call|lambda}}
;; CHECK: {{^end}}
