;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base) (scheme file))
(call-with-output-file "/dev/full" (lambda (port) (write-string "lost" port)))
;; CHECK: full-disk.scm:5:1: error: call-with-output-file: cannot write (No space left on device): "/dev/full"
