;; Other programs, run without a shell. Each takes a path or a list of settings.
prelude: :gerbil/core/base
(import ./lists ./ports ./file-ports ./time)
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

(def (open-process given) (%open-process given 'input-output))
(def (open-input-process given) (%open-process given 'input))
(def (open-output-process given) (%open-process given 'output))

(def (%status-by port timeout) (%await-process port (time->seconds (timeout->time timeout))))

(def process-status
  (case-lambda
    (((port : :port)) (%await-process port +inf.0))
    (((port : :port) timeout)
     (or (%status-by port timeout) (%fail "the process is still running:" (list port))))
    (((port : :port) timeout default) (or (%status-by port timeout) default))))

(def (%run-with port f)
  (let ((results (call-with-port port f)))
    (process-status port)
    results))

(def (call-with-input-process given (f : :procedure)) (%run-with (open-input-process given) f))
(def (call-with-output-process given (f : :procedure)) (%run-with (open-output-process given) f))

(def (with-input-from-process given (thunk : :procedure))
  (call-with-input-process given (lambda (port) (with-input-from-port port thunk))))
(def (with-output-to-process given (thunk : :procedure))
  (call-with-output-process given (lambda (port) (with-output-to-port port thunk))))
