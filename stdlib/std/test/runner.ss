;;; Runs the suites that a module exports.
(import (only-in :jird/gerbil %exported-values) ./suites)
(export run-test-module!)

;; `path` is a literal string. The result says whether there were checks, and all passed.
(defrule (run-test-module! path)
  (run-exports (%exported-values path)))

;; `exports` pairs names with values.
(def (run-exports exports)
  (def (call name)
    (let (entry (assq name exports))
      (or (not entry) (attempt (symbol->string name) (cdr entry)))))
  (def (run-if-suite entry)
    (when (and (string-suffix? "-test" (symbol->string (car entry))) (suite? (cdr entry)))
      (run-test-suite! (cdr entry))))
  (when (call 'test-setup!) (for-each run-if-suite exports))
  (call 'test-cleanup!)
  (let (passed (and (> (check-count) 0) (= (failure-count) 0)))
    (cond (passed (displayln "OK: " (check-count) " checks"))
          ((= (failure-count) 0) (displayln "*** ERROR: no check ran"))
          (else (displayln "*** FAILED: " (failure-count) " of the cases")))
    passed))
