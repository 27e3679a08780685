;; RUN: jird ir --after=types-2 %s
;; What came out of a record that was never made has its own type, and not that of the field.
(import (scheme base))
(define-record-type box (make-box item) box? (item item))
(define (f s) (* (item (make-box (inexact (string-length s)))) 0.5))
(raise (list f make-box))
;; CHECK-LABEL: fn $f(
;; CHECK-NOT: %record
;; CHECK: %fl*(
;; CHECK-NEXT: return(
