;; RUN: jird ir --after=names %s
(import (scheme base) (scheme read) (scheme write))
(write (string-ref (symbol->string (read)) 0))
(string-set! (symbol->string (read)) 0 #\a)
;; CHECK: %symbol-name(
;; CHECK: symbol->string(
