(import :std/cli/print-exit :std/misc/process :std/test)
(export print-exit-test)

;; What a program with this body prints, and its exit status.
(def (outcome body)
  (run-process [(getenv "JIRD_TESTED") "gxi" "-e"
                (string-append "(import :std/cli/print-exit) (begin-print-exit " body ")")]
               stderr-redirection: #t check-status: #f
               coprocess: (lambda (port) [(read-line port) (quotient (process-status port) 256)])))

(def print-exit-test
  (test-suite "print-exit"
    (test-case "printing"
      (check-output (print-values 'a [1]) "'a\n[1]\n")
      (check-output (print-values (silent-exit)) ""))
    (test-case "statuses"
      (check (map outcome ["[1]" "#f" "(silent-exit #f)"]) => '(("[1]" 0) ("#f" 1) (#!eof 1)))
      (check (cadr (outcome "(error \"no\")")) => 2))))
