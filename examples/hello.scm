(import (scheme base) (scheme process-context))

(define names (cdr (command-line)))

(for-each (lambda (name) (write-string (string-append "Hello, " name "!\n")))
          (if (null? names) '("world") names))
