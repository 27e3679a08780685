(import :std/logger :std/test)
(export logger-test)

(def (logged options thunk)
  (let (port (open-output-string))
    (parameterize ((current-logger #f) (current-logger-options options))
      (start-logger! port)
      (thunk))
    (get-output-string port)))

(def (without-time line) (substring line 21 (string-length line)))

(def (log-as-shop)
  (deflogger shop)
  (infof "sold ~a" 2)
  (debugf "hidden"))

(def logger-test
  (test-suite "the logger"
    (test-case "a line has the time, level, source and thread"
      (let (line (logged 'warn (lambda () (warnf "low on ~a" 'milk) (infof "hidden"))))
        (check (without-time line) => "WARN default [primordial] low on milk\n")
        (check (string->number (substring line 0 4)) ? (cut <= 2024 <> 2200))))

    (test-case "a source may have its own threshold"
      (check (without-time (logged (make-logger-options 0 (list->hash-table '((shop . INFO))))
                                   (lambda () (warnf "hidden") (log-as-shop))))
             => "INFO shop [primordial] sold 2\n"))

    (test-case "nothing is written without a logger, and bad options are refused"
      (check-output (parameterize ((current-error-port (current-output-port))) (errorf "lost")) "")
      (check-exception (logged 'loud (cut errorf "x")) contract-violation-error?)
      (check-exception (start-logger! 5) contract-violation-error?))))
