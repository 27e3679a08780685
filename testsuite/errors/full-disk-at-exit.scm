;; A port that was left open is flushed, and its failure changes the status.
;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base) (scheme file))
(write-string "lost" (open-output-file "/dev/full"))
;; CHECK: error: cannot write (No space left on device): "/dev/full"
