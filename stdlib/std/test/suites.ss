;;; Runs suites and cases, and keeps their results. Reports go to the error port.
;; For the library's own use.
(import (only-in :gerbil/core/exceptions %report-exception %display-stack-trace))
(export new-suite suite? run-case run-test-suite! run-tests!
        test-begin! test-result test-report-summary! set-test-verbose!
        make-!check-fail !check-fail? !check-fail-e
        note-check! describe attempt check-count failure-count)

;; `problems` are lines for the summary, latest first.
(defstruct suite (description body problems))
;; `e` is the check as it was written, and `details` are lines of text.
(defstruct !check-fail (e place details))

(defmethod {display-exception !check-fail}
  (lambda (self port)
    (display (!check-fail-place self) port)
    (display ": " port)
    (write (!check-fail-e self) port)
    (newline port)
    (for-each (lambda (line) (display (string-append "    " line "\n") port))
              (!check-fail-details self))))

(def (new-suite (description : :string) body) (make-suite description body []))

(def current-suite (make-parameter #f))
(def suites-run [])

;; These two count from the start of the program.
(def checks 0)
(def failures 0)
(def (check-count) checks)
(def (failure-count) failures)

;; From level 1 a run names each suite, from 2 each case, and from 3 each check.
(def verbosity 3)

;; From 1 a run names each suite, from 2 each case, and from 3, or with #t, each check.
(def (set-test-verbose! level)
  (set! verbosity (cond ((fixnum? level) level) (level 3) (else 2))))

;; A check may redirect the ports, so the port is the one of its case.
(def report-port (make-parameter #f))

(def (report level . parts)
  (when (>= verbosity level)
    (let (port (or (report-port) (current-error-port)))
      (force-output (current-output-port))
      (for-each (lambda (part) (display part port)) parts)
      (newline port)
      (force-output port))))

;; Not the form, whose words might pass for the report of a failure.
(def (note-check! place)
  (set! checks (+ checks 1))
  (report 3 "... check at " place))

(def (describe raised with-calls: (with-calls? #f))
  (def (show port)
    (%report-exception raised port)
    (when with-calls? (%display-stack-trace raised port)))
  (let (text (call-with-output-string show))
    (if (string-suffix? "\n" text) (substring text 0 (- (string-length text) 1)) text)))

;; Whether the thunk returned. If it raised, that is reported as a failure of `subject`.
(def (attempt subject thunk)
  (try (thunk)
       #t
       (catch (raised)
         (let ((problem (string-append (if (!check-fail? raised) "FAILED: " "ERROR: ") subject))
               (suite (current-suite)))
           (set! failures (+ failures 1))
           (when suite (set! (suite-problems suite) (cons problem (suite-problems suite))))
           (report 0 "*** " problem "\n  "
                   (describe raised with-calls: (not (!check-fail? raised))))
           #f))))

(def (run-case description body)
  (parameterize ((report-port (or (report-port) (current-error-port))))
    (report 2 "Test case: " description)
    (let ((checks-before checks)
          (subject (call-with-output-string (lambda (port) (display description port)))))
      (when (attempt subject body)
        (report 2 "... " (- checks checks-before) " checks OK")))))

(def (passed? suite) (null? (suite-problems suite)))

;; Runs a suite, and says whether it passed.
(def (run-test-suite! (subject : suite))
  (report 1 "Test suite: " (suite-description subject))
  (set! (suite-problems subject) [])
  (set! suites-run (cons subject suites-run))
  (parameterize ((current-suite subject))
    (attempt (suite-description subject) (suite-body subject)))
  (report 1 (if (passed? subject) "... All tests OK" "*** Test FAILED"))
  (passed? subject))

;; Forgets the results so far.
(def (test-begin!) (set! suites-run []))

;; Runs the suites after `test-begin!`, and says whether all passed.
(def (run-tests! suite . more)
  (test-begin!)
  (foldl (lambda (next all-passed) (and (run-test-suite! next) all-passed)) #t (cons suite more)))

;; `OK` or `FAILURE`, for the suites that have run.
(def (test-result) (if (andmap passed? suites-run) 'OK 'FAILURE))

;; Prints the result of each suite, and the cases that failed.
(def (test-report-summary!)
  (unless (null? suites-run)
    (report 0 "--- Test Summary")
    (for-each (lambda (suite)
                (report 0 (suite-description suite) (if (passed? suite) ": OK" ": FAILED"))
                (for-each (lambda (problem) (report 0 "  " problem))
                          (reverse (suite-problems suite))))
              (reverse suites-run))
    (report 0 (test-result))))
