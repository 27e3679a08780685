;; RUN: jird ir --after=types %s
(import (scheme base) (scheme read) (scheme write))
(define (f p) (car p))
(write f)
;; CHECK-LABEL: fn $f
;; CHECK-NEXT: unreachable
