;; The collector closes a dropped port, so what it held is in the file before the program ends.
;; RUN: jird run %s %t
(import (scheme base) (scheme file) (scheme process-context) (scheme write))
(define path (cadr (command-line)))
(write-string "kept" (open-output-file path))
(do ((i 0 (+ i 1))) ((= i 3000)) (open-input-file path))
(write (call-with-input-file path read-line))
;; CHECK: "kept"
