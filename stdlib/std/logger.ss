;; Messages with a source and a level, which are written once a logger has been started.
(import :std/error :std/format (only-in :std/srfi/19 current-date date->string)
        (only-in :std/sugar with-id))
(export start-logger! current-logger current-logger-options current-log-directory
        make-logger-options logger-options? deflogger errorf warnf infof debugf verbosef)

(def levels '(error warn info debug verbose))

;; `sources` is #f, or a table from a source to its own threshold.
(defstruct logger-options (threshold sources) final: #t)
(defstruct logger ((port : :port) mutex) final: #t)

;; What `start-logger!` has started, or #f.
(def current-logger (make-parameter #f))

;; The least serious level that is written, or a `logger-options`.
(def current-logger-options (make-parameter 'warn))
;; A folder for the program's logs, or #f. The library does not read it.
(def current-log-directory (make-parameter #f))

;; Takes a port or the path of a file to append to. Gives the current logger if there is one.
(def (start-logger! (output (current-error-port)))
  (unless (current-logger)
    (check-argument (or (string? output) (output-port? output)) "a path or an output port" output)
    (current-logger (logger (if (string? output)
                              (open-output-file [path: output append: #t])
                              output)
                            (make-mutex 'logger))))
  (current-logger))

(def (level-number level)
  (cond ((fixnum? level) level)
        ((and (symbol? level)
              (memq (string->symbol (string-downcase (symbol->string level))) levels))
         => (lambda (rest) (- (length levels) (length rest))))
        (else (raise-bad-argument logger "a level" level))))

(def (threshold-for source)
  (level-number (match (current-logger-options)
                  ((logger-options usual sources)
                   (or (and sources (hash-get sources source)) usual))
                  (#f 'warn)
                  (level level))))

(def (timestamp) (date->string (current-date 0) "~4"))

(def (shown argument)
  (if (exception? argument) (call-with-output-string (cut display-exception argument <>)) argument))

(def (log-message source level (template : :string) arguments)
  (using (target (current-logger) :? logger)
    (when (and target (<= level (threshold-for source)))
      (let (line (format "~a ~a ~a [~a] ~a~n" (timestamp)
                         (string-upcase (symbol->string (list-ref levels level))) source
                         (let (name (thread-name (current-thread))) (if (void? name) '? name))
                         (apply format template (map shown arguments))))
        (with-lock target.mutex
          (lambda () (write-string line target.port) (force-output target.port)))))))

;; Defines errorf, warnf, infof, debugf and verbosef, which take what `format` does.
(defrule (deflogger source)
  (with-id source ((level-0 "errorf") (level-1 "warnf") (level-2 "infof") (level-3 "debugf")
                   (level-4 "verbosef"))
    (define-levels source (level-0 0) (level-1 1) (level-2 2) (level-3 3) (level-4 4))))

(defrule (define-levels source (name level) ...)
  (begin (def (name template . arguments) (log-message 'source level template arguments)) ...))

;; Logs a message at this level. It takes what `format` does.
(define-levels default (errorf 0) (warnf 1) (infof 2) (debugf 3) (verbosef 4))
