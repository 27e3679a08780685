;; RUN: jird ir --after=escapes %s
(import (scheme base) (scheme read) (scheme write))
(write (call/cc (lambda (k) (if (read) (k 1) (list k)))))
;; CHECK: call-with-current-continuation
