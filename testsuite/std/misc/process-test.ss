(import :std/misc/ports :std/misc/process :std/test)
(export process-test)

(def process-test
  (test-suite "misc/process"
    (test-case "arguments reach no shell"
      (check (run-process ["echo" "$HOME;" "*"]) => "$HOME; *\n"))
    (test-case "settings"
      (check (run-process ["pwd"] directory: "/" coprocess: read-line) => "/")
      (check (invoke "/usr/bin/env" [] environment: ["A=1"] stdout-redirection: #t) => "A=1\n"))
    (test-case "output that is left unread"
      (check (run-process ["seq" "100000"] coprocess: read-line) => "1"))
    (test-case "filtering more than a pipe holds"
      (let (text (make-string 300000 #\a))
        (check (equal? (filter-with-process ["cat"] (cut display text <>) read-all-as-string) text)
               => #t))
      (check-exception (filter-with-process ["cat"] (lambda (_) (raise 'mine)) read-line) symbol?))
    (test-case "failure"
      (check-exception (run-process/batch ["false"]) process-error?)
      (check (run-process ["false"] check-status: #f) => "")
      (check-exception (run-process ["/no/such/program"]) os-exception?)
      (check-exception (run-process ["cat"] coprocess: (lambda (_) (raise 'mine))) symbol?))))
