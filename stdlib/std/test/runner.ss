;;; Runs the suites that a module exports, for `gxtest` and for executables of suites.
;; For the library's own use.
(import ./exports ./suites)
(export run-test-module! exported-values run-exports report-verdict)

;; Runs one module as `gxtest` does, and says whether there were checks, and all passed.
(defrule (run-test-module! path)
  (begin (run-exports path (exported-values path) true #f)
         (and (report-verdict) (> (check-count) 0))))

(def (announce . words)
  (apply displayln words)
  (force-output))

;; `wanted?` takes the name of a suite, as a string.
(def (run-exports path exports wanted? quiet?)
  (def (call name step)
    (match (assq name exports)
      ([_ . thunk] (announce ">>> " step) (attempt (symbol->string name) thunk))
      (else #t)))
  (def (chosen? entry)
    (let (name (symbol->string (car entry)))
      (and (string-suffix? "-test" name) (suite? (cdr entry)) (wanted? name))))
  (def (run entry)
    (announce ">>> run " (car entry))
    ((if quiet? run-quietly run-test-suite!) (cdr entry)))
  (let (suites (filter chosen? exports))
    (unless (null? suites)
      (announce "=== " path)
      (when (call 'test-setup! "setup") (for-each run suites))
      (call 'test-cleanup! "cleanup"))))

(def (run-quietly suite)
  (let (port (open-output-string))
    (unless (parameterize ((current-output-port port) (current-error-port port))
              (run-test-suite! suite))
      (display (get-output-string port))
      (force-output))))

;; Prints the last line, and says whether all passed. What a module ran by itself counts too.
(def (report-verdict)
  (let (passed? (= (failure-count) 0))
    (when (and passed? (= (check-count) 0))
      (display "*** WARNING: no check ran\n" (current-error-port))
      (force-output (current-error-port)))
    (announce (if passed? "OK" "FAILURE"))
    passed?))
