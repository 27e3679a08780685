;; Leaving the program. The rest of (scheme process-context) and (scheme time) are primitives.
(define-library (jird system)
  (export exit emergency-exit)
  (import (jird core) (jird syntax) (jird control))
  (begin
    ;; Runs the `after` thunks of `dynamic-wind`, flushes the ports and ends the program.
    (define exit
      (case-lambda
        (() (exit #t))
        ((status) (%unwind-all) (%exit status))))

    ;; As `exit`, without the `after` thunks.
    (define emergency-exit
      (case-lambda
        (() (%exit #t))
        ((status) (%exit status))))))
