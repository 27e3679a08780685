;; The process, its environment and its host.
prelude: :gerbil/core/base
(import ./paths ./system-records)
(export #t)

;; Flushes the ports and ends the program. #f is the status 70. Unlike that of R7RS, it does not
;; leave the extents of `dynamic-wind`.
(def (exit (status 0)) (%exit (or status 70)))

;; The value of an environment variable, or else the default. Without one, a missing variable is an
;; error.
(def getenv
  (case-lambda
    (((name : :string))
     (or (get-environment-variable name)
         (%fail-as 'unbound-environment-variable "unbound environment variable" (list name))))
    (((name : :string) default) (or (get-environment-variable name) default))))

;; Sets an environment variable, or without a value removes it.
(def setenv
  (case-lambda
    (((name : :string)) (%set-environment-variable! name #f))
    (((name : :string) (v : :string)) (%set-environment-variable! name v))))

;; The name of the program, without its folder and extension.
(def (command-name) (path-strip-extension (path-strip-directory (car (command-line)))))

;; The words of the command line after the program's name.
(def (command-args) (cdr (command-line)))
;; The id of this process.
(def (##os-getpid) (%process-id))
;; How many processors the program may use.
(def (##cpu-count) (%processor-count))
;; The name of this host.
(def (host-name) (car (%system-names)))

;; The processor, vendor and system, as in "x86_64-unknown-linux-gnu".
(def (system-type-string)
  (let* ((names (%system-names))
         (kernel (string-downcase (caddr names))))
    (string-append (cadr names) "-unknown-" kernel
                   (cond ((memq 'gnu-linux (%features)) "-gnu")
                         ((memq 'musl (%features)) "-musl")
                         (else "")))))

;; The processor, vendor and system, as a list of symbols.
(def (system-type)
  (let ((parts (string-split (system-type-string) #\-)))
    (map string->symbol (list (car parts) (cadr parts) (%string-join (cddr parts) "-")))))

;; What the system knows of a user, given by name or number.
(def (user-info user) (%apply %make-user-info (vector->list (%find-user user))))

;; What the system knows of a group, given by name or number.
(def (group-info group) (%apply %make-group-info (vector->list (%find-group group))))
;; The user's name: `$USER`, or else what the system knows.
(def (user-name) (or (getenv "USER" #f) (vector-ref (%find-user #f) 0)))
