;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(define-record-type point (make-point x y) point? (x point-x) (y point-y))
(define-record-type size (make-size width) size? (width size-width))
(point-x (make-size 3))
;; CHECK: record.scm:7:1: error: point-x: expected a record of type point, but got #<size width: 3>
