;; The fields of a constructor must be those of its type.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(define-record-type point (make-point x z) point? (x point-x) (x other-x))
(point-x (make-point 1 2))
;; CHECK: bad-record.scm:5:41: error: `z` is not a field of `point`
;; CHECK: bad-record.scm:5:64: error: the field `x` appears twice
;; CHECK-NOT: error:
