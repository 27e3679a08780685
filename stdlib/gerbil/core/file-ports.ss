;; Ports on files, which carry both bytes and text. Each takes a path or a list of settings.
prelude: :gerbil/core/base
(import ./lists ./ports)
(export #t (rename: open-input-file open-binary-input-file)
        (rename: open-output-file open-binary-output-file))

(def (%path-in settings)
  (or (pgetq path: settings) (%fail "expected a `path:` among the settings" (list settings))))

;; Nothing tells when a FIFO gets a reader, so a writer looks a hundred times a second.
(def (%open-patiently path options permissions)
  (or (%open-file path options permissions)
      (begin (%wait-in #f (+ (current-second) .01) #f)
             (%open-patiently path options permissions))))

;; A port that reads a file, given by a path or a list of settings.
(def (open-input-file given)
  (let ((settings (%settings given path:)))
    (%configured (: (%open-file (%path-in settings) 0 0) :port) settings)))

;; The options are a sum of `OpenOption`s.
(def (%open-for-output settings)
  (let* ((appends? (pgetq append: settings))
         (options (+ 1
                     (if appends? 2 0)
                     (case (pgetq create: settings 'maybe) ((maybe) 4) ((#t) 8) (else 0))
                     (if (pgetq truncate: settings (not appends?)) 16 0))))
    (%configured (%open-patiently (%path-in settings) options (pgetq permissions: settings #o666))
                 settings)))

;; A port that writes a file, given by a path or a list of settings.
(def (open-output-file given) (%open-for-output (%settings given path:)))

;; A port on a file, whose settings must have a `direction:`.
(def (open-file given)
  (case (pgetq direction: (%settings given path:))
    ((input) (open-input-file given))
    ((output) (open-output-file given))
    (else (%fail "expected the `direction:` input or output in" (list given)))))

;; Calls `f` on a port that reads the file, and closes that when `f` returns.
(def (call-with-input-file given (f : :procedure)) (call-with-port (open-input-file given) f))

;; Calls `f` on a port that writes the file, and closes that when `f` returns.
(def (call-with-output-file given (f : :procedure)) (call-with-port (open-output-file given) f))

;; Calls the thunk with the file as the current input port.
(def (with-input-from-file given (thunk : :procedure))
  (call-with-input-file given (lambda (port) (with-input-from-port port thunk))))

;; Calls the thunk with the file as the current output port.
(def (with-output-to-file given (thunk : :procedure))
  (call-with-output-file given (lambda (port) (with-output-to-port port thunk))))

(def (%unless-empty contents empty) (if (eof-object? contents) empty contents))

;; All the text of a file.
(def (read-file-string given)
  (call-with-input-file given (lambda (port) (%unless-empty (read-line port #f) (string)))))

;; The lines of a file.
(def (read-file-string-list given)
  (call-with-input-file given (lambda (port) (read-all port read-line))))

;; All the bytes of a file.
(def (read-file-u8vector given)
  (call-with-input-file given
    (lambda (port) (%unless-empty (read-bytevector (arithmetic-shift 1 59) port) (bytevector)))))

;; Makes the text all that a file holds.
(def (write-file-string given (text : :string))
  (call-with-output-file given (lambda (port) (write-string text port))))

;; Makes the bytes all that a file holds.
(def (write-file-u8vector given (bytes : :bytevector))
  (call-with-output-file given (lambda (port) (write-bytevector bytes port))))

;; Writes each string as a line.
(def (write-file-string-list given (lines : :list))
  (write-file-string given (%string-join (append lines '("")) "\n")))
