;; RUN: jird ir --after=sites %s
;; The user's code has places of its own.
(import (scheme base))
(define (f g x) (g) (car x))
(raise f)
;; CHECK-LABEL: fn $f(
;; CHECK-NOT: site
;; CHECK: return(
