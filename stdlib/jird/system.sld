;; Leaving the program. The rest of (scheme process-context) and (scheme time) are primitives.
(define-library (jird system)
  (export exit emergency-exit)
  (import (jird core) (jird syntax) (jird control))
  (begin
    (define exit
      (case-lambda
        (() (exit #t))
        ((status) (%unwind-all) (%exit status))))

    (define emergency-exit
      (case-lambda
        (() (%exit #t))
        ((status) (%exit status))))))
