;; RUN: jird ir --after=members %s
(import (scheme base) (scheme read) (scheme write))
(write (if (memv (read) '(a 2.5)) 1 2))
;; CHECK-LABEL: fn $main
;; CHECK: eqv?({{.*}} 'a)
;; CHECK: eqv?({{.*}} 2.5)
;; CHECK-NOT: memv
