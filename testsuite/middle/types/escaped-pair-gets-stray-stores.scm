;; RUN: jird ir --after=types %s
;; The handler gets the list from the error, as a stranger.
(import (scheme base) (scheme read) (scheme write))
(define (second-of items) (if (eof-object? (read)) (second-of items) (car (cdr items))))
(define items (list 1 2))
(guard (e (#t (set-cdr! (car (error-object-irritants e)) 5))) (vector-ref (if (read) items #(1)) 0))
(write (second-of items))
;; CHECK-LABEL: fn $second-of
;; CHECK: check pair(
