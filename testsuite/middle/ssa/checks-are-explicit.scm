;; RUN: jird ir --after=ssa %s
;; An accessor's checks are instructions of their own, ahead of it.
(import (scheme base) (scheme write))
(define (f v i) (vector-ref v i))
(write f)
;; CHECK-LABEL: fn $f(
;; CHECK-NEXT: check vector(
;; CHECK-NEXT: vector-length(
;; CHECK-NEXT: check-index(
;; CHECK-NEXT: vector-ref(
