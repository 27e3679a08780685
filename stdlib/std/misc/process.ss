;; Runs a program to its end. No shell is involved.
(import :std/error ./ports)
(export run-process run-process/batch invoke filter-with-process process-error?)

(deferror-class ProcessError () process-error?)

(def (check-success status settings)
  (unless (= status 0)
    (raise (ProcessError "process terminated with non-zero exit status"
                         irritants: [settings status]))))

;; Runs a list of a program and its arguments, and by default gives its output. `coprocess` gets the
;; port of the process, and gives the result. `check-status` is a boolean, or a procedure of the
;; wait status and the settings.
(def (run-process (command : :pair) stdin-redirection: (stdin? #t) stdout-redirection: (stdout? #t)
                  stderr-redirection: (stderr? #f)
                  coprocess: (coprocess (if (or stdout? stderr?) read-all-as-string void))
                  check-status: (check-status #t) environment: (environment #f)
                  directory: (directory #f) pseudo-terminal: (terminal? #f)
                  show-console: (console? #f))
  (let* ((settings [path: (car command) arguments: (cdr command) environment: environment
                    directory: directory stdin-redirection: (and stdin? #t)
                    stdout-redirection: (and stdout? #t) stderr-redirection: (and stderr? #t)
                    pseudo-terminal: terminal?])
         (process (open-process settings)))
    (unwind-protect
      (begin0 (coprocess process)
        (close-output-port process)
        ;; A process whose output nobody reads would never end.
        (when (input-port-open? process) (discard-output process))
        (let (status (process-status process))
          (cond ((procedure? check-status) (check-status status settings))
                (check-status (check-success status settings)))))
      ;; Where the coprocess has failed, its error is the one to report.
      (ignore-errors (close-port process))
      (process-status process 1 #f))))

(def (discard-output process)
  (unless (eof-object? (read-bytevector 4096 process)) (discard-output process)))

;; Runs a list of a program and its arguments. Its input is empty, and its output is the program's
;; own.
(def (run-process/batch (command : :pair) check-status: (check-status #t)
                        environment: (environment #f) directory: (directory #f)
                        show-console: (console? #f))
  (run-process command stdout-redirection: #f check-status: check-status
               environment: environment directory: directory))

;; As `run-process`. By default it has the program's own input and output.
(def (invoke (program : :string) (arguments : :list) stdin-redirection: (stdin? #f)
             stdout-redirection: (stdout? #f) stderr-redirection: (stderr? #f)
             coprocess: (coprocess (if (or stdout? stderr?) read-all-as-string void))
             check-status: (check-status #t) environment: (environment #f)
             directory: (directory #f) show-console: (console? #f))
  (run-process (cons program arguments) stdin-redirection: stdin? stdout-redirection: stdout?
               stderr-redirection: stderr? coprocess: coprocess check-status: check-status
               environment: environment directory: directory))

;; `write-input` and `read-output` each get the port of the process. They run at the same time, so
;; that neither pipe can fill up and stop the other.
(def (filter-with-process (command : :pair) (write-input : :procedure) (read-output : :procedure)
                          directory: (directory #f) environment: (environment #f))
  (def (feed process)
    (try (unwind-protect (write-input process) (close-output-port process))
         #f
         (catch (failure) (box failure))))
  (def (converse process)
    (let (feeder (spawn feed process))
      (begin0 (read-output process)
        (when (input-port-open? process) (discard-output process))
        (alet (failure (thread-join! feeder)) (raise (unbox failure))))))
  (run-process command coprocess: converse directory: directory environment: environment))
