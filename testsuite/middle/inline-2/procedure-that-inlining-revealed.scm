;; RUN: jird ir --after=inline-2 %s
;; A procedure that is known only after one round of inlining is inlined in the next.
(import (scheme base) (scheme write))
(define (twice step x) (step (step x)))
(define (f p) (twice (lambda (q) (cdr q)) p))
(define (g p) (twice (lambda (q) (car q)) p))
(write (list f g))
;; CHECK-LABEL: fn $f(
;; CHECK-NOT: {{call|lambda}}
;; CHECK: cdr(
;; CHECK-NOT: {{call|lambda}}
;; CHECK: cdr(
;; CHECK-NEXT: return(
