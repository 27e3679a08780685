;; RUN: jird ir --after=types %s
;; A field has the types of all that is ever stored in it.
(import (scheme base))
(define-record-type body (make-body mass tag) body? (mass mass) (tag tag set-tag!))
(define (f b) (cons (* (mass b) 2.0) (* (tag b) 2.0)))
(define (g b x) (set-tag! b x))
(raise (list f g (make-body 1.0 2.0)))
;; CHECK-LABEL: fn $f(
;; CHECK: = %fl*(
;; CHECK: = %*(
