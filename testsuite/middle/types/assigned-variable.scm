;; RUN: jird ir --after=types %s
;; A test of an assigned variable holds for the next read, but not after a call.
(import (scheme base))
(define state #f)
(define (put! v) (set! state v))
(define (f) (and (pair? state) (car state)))
(define (g k) (and (pair? state) (begin (k) (cdr state))))
(raise (list put! g f))
;; CHECK-LABEL: fn $f(
;; CHECK-NOT: check pair(
;; CHECK: car(
;; CHECK-LABEL: fn $g(
;; CHECK: check pair(
;; CHECK-NEXT: cdr(
