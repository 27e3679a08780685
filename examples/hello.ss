;; A Gerbil module that exports `main` is a program: jird run examples/hello.ss Ada
(export main)

(define (main . names)
  (for-each (lambda (name) (display (string-append "Hello, " name "!\n")))
            (if (null? names) '("world") names)))
