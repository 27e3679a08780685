;; RUN: jird ir --after=escapes %s
(import (scheme base) (scheme read) (scheme write))
(write (call/cc (lambda (k) (with-exception-handler write (lambda () (k 1))))))
;; CHECK: call-with-current-continuation
