;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; Names and text that mean something in C stay text, and names that look alike stay apart.
(import (scheme base) (scheme write))
(define (a-b) 1)
(define (a_b) 2)
(define (aZ5fb) 3)
(define (|*/ "\x5c; ??/|) "*/ \"\\ ??/ %n")
(define (main) '|\x0;1 λ|)
(write (map (lambda (f) (f)) (list a-b a_b aZ5fb |*/ "\x5c; ??/| main)))
;; CHECK: (1 2 3 "*/ \"\\ ??/ %n" |\{{.+}}1 λ|)
