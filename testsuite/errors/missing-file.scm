;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base) (scheme file))
(call-with-input-file "no such file" read-line)
;; CHECK: missing-file.scm:5:1: error: call-with-input-file: cannot open (No such file or directory): "no such file"
