;; RUN: jird ir --after=members %s
(import (scheme base) (scheme read) (scheme write))
(define names '(a b))
(set-car! names (read))
(write (if (memq 'a names) 1 2))
;; CHECK: memq(
