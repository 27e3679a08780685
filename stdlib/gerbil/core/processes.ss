;; Other programs. All but `shell-command` run without a shell, and take a path or settings.
prelude: :gerbil/core/base
(import ./lists ./ports ./file-ports ./scheduler)
(export #t)

;; The last argument is a sum of `Piping`s.
(def (%open-process given default-direction)
  (let* ((settings (%settings given path:))
         (direction (pgetq direction: settings default-direction)))
    (%configured
     (%start-process (cons (%expand-home (%path-in settings)) (pgetq arguments: settings '()))
                     (pgetq environment: settings)
                     (or (pgetq directory: settings) ".")
                     (+ (if (pgetq stdin-redirection: settings #t) 1 0)
                        (if (pgetq stdout-redirection: settings #t) 2 0)
                        (if (pgetq stderr-redirection: settings #f) 4 0)
                        (if (eq? direction 'output) 0 8)
                        (if (eq? direction 'input) 0 16)))
     settings)))

;; Starts a program, and gives a port on its input and output.
(def (open-process given) (%open-process given 'input-output))

;; Starts a program, and gives a port that reads its output.
(def (open-input-process given) (%open-process given 'input))

;; Starts a program, and gives a port that writes its input.
(def (open-output-process given) (%open-process given 'output))

(def (%status-by port timeout)
  (let ((deadline (%deadline timeout)))
    (process-pid port)
    (let await ()
      (%hold-switches!)
      (cond ((%ended-status port) => (lambda (status) (%release-switches!) status))
            (else (and (%wait-for-signal deadline) (await)))))))

;; Waits for the program to end, and gives its status as `waitpid` does.
(def process-status
  (case-lambda
    (((port : :port)) (%status-by port #f))
    (((port : :port) timeout)
     (or (%status-by port timeout) (%fail "the process is still running:" (list port))))
    (((port : :port) timeout default) (or (%status-by port timeout) default))))

(def (%run-with port f)
  (let ((results (call-with-port port f)))
    (process-status port)
    results))

;; Starts a program, and calls `f` on a port that reads its output.
(def (call-with-input-process given (f : :procedure)) (%run-with (open-input-process given) f))

;; Starts a program, and calls `f` on a port that writes its input.
(def (call-with-output-process given (f : :procedure)) (%run-with (open-output-process given) f))

;; Starts a program, and calls the thunk with its output as the current input.
(def (with-input-from-process given (thunk : :procedure))
  (call-with-input-process given (lambda (port) (with-input-from-port port thunk))))

;; Starts a program, and calls the thunk with its input as the current output.
(def (with-output-to-process given (thunk : :procedure))
  (call-with-output-process given (lambda (port) (with-output-to-port port thunk))))

;; Runs a line in /bin/sh, and gives its status, or on request a pair of that and its output.
(def (shell-command (command : :string) (captures? #f))
  (let* ((port (%start-process (list "/bin/sh" "-c" command) #f "." (if captures? 10 8)))
         (output (call-with-port port (lambda (port) (%unless-empty (read-line port #f) (string)))))
         (status (process-status port)))
    (if captures? (cons status output) status)))
