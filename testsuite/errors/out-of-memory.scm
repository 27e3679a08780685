;; Endless recursion and endless allocation can be caught, and then happen again.
;; RUN: JIRD_HEAP_MAX=64M jird run %s
;; RUN: JIRD_HEAP_MAX=64M jird run -O0 %s
;; STATUS: 70
(import (scheme base) (scheme process-context))
(define stop (string->number (car (command-line))))
(define (depth n) (if (eqv? n stop) 0 (+ 1 (depth (+ n 1)))))
(define (grow items n) (if (eqv? n stop) (length items) (grow (cons n items) (+ n 1))))
(define (try thunk) (guard (e ((error-object? e) (write-string "caught\n"))) (thunk)))
(try (lambda () (exit (depth 0))))
(try (lambda () (exit (grow '() 0))))
(exit (depth 0))
;; CHECK: caught
;; CHECK-NEXT: caught
;; CHECK-NEXT: out-of-memory.scm:7:{{[0-9]+}}: error: out of memory: the recursion is too deep (JIRD_HEAP_MAX sets the limit)
