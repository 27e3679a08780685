;; RUN: jird ir --after=escapes %s
(import (scheme base) (scheme read) (scheme write))
(write (vector-map abs (read)))
;; CHECK-NOT: %vector-copy
;; CHECK: %make-vector
;; CHECK-NOT: %vector-copy
