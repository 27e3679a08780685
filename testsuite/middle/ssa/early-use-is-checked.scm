;; RUN: jird ir --after=ssa %s
;; Only a variable that may be read before its definition has run is checked.
(import (scheme base) (scheme read) (scheme write))
(define before (read))
(define (f) (cons before after))
(f)
(define after (read))
;; CHECK-LABEL: fn $f(
;; CHECK-NEXT: global-ref !{{.*}}before(
;; CHECK-NEXT: global-ref !{{.*}}after(
;; CHECK-NEXT: check-defined(
