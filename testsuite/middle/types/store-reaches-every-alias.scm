;; RUN: jird ir --after=types %s
(import (scheme base) (scheme read) (scheme write))
(define (second-of items) (if (eof-object? (read)) (second-of items) (car (cdr items))))
(define items (list 1 2))
(set-cdr! (car (list items)) (read))
(write (second-of items))
;; CHECK-LABEL: fn $second-of
;; CHECK: check pair(
