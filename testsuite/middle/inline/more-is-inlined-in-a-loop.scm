;; RUN: jird ir --after=inline %s
(import (scheme base) (scheme read) (scheme write))
(define (mix a b) (list (* a a) (* b b) (* a b) (+ a b) (- a b) (- b a) (/ a b) (/ b a) (+ a a) (+ b b)))
(define (once a) (car (mix a a)))
(define (often a) (do ((a a (car (mix a a)))) ((null? a) a)))
(raise (list once often))
;; CHECK-LABEL: fn $often
;; CHECK-NOT: call
;; CHECK-LABEL: fn $once
;; CHECK: call-known($mix
