;; The process, its environment and its host.
prelude: :gerbil/core/base
(import ./paths ./system-records)
(export #t)

;; Unlike that of R7RS, it does not leave the extents of `dynamic-wind`.
(def (exit (status 0)) (%exit (or status 70)))

(def getenv
  (case-lambda
    (((name : :string))
     (or (get-environment-variable name)
         (%fail-as 'unbound-environment-variable "unbound environment variable" (list name))))
    (((name : :string) default) (or (get-environment-variable name) default))))

(def setenv
  (case-lambda
    (((name : :string)) (%set-environment-variable! name #f))
    (((name : :string) (v : :string)) (%set-environment-variable! name v))))

(def (command-name) (path-strip-extension (path-strip-directory (car (command-line)))))
(def (command-args) (cdr (command-line)))
(def (##os-getpid) (%process-id))
(def (##cpu-count) (%processor-count))
(def (host-name) (car (%system-names)))

(def (system-type-string)
  (let* ((names (%system-names))
         (kernel (string-downcase (caddr names))))
    (string-append (cadr names) "-unknown-" kernel
                   (cond ((memq 'gnu-linux (%features)) "-gnu")
                         ((memq 'musl (%features)) "-musl")
                         (else "")))))

(def (system-type)
  (let ((parts (string-split (system-type-string) #\-)))
    (map string->symbol (list (car parts) (cadr parts) (%string-join (cddr parts) "-")))))

(def (user-info user) (%apply %make-user-info (vector->list (%find-user user))))
(def (group-info group) (%apply %make-group-info (vector->list (%find-group group))))
(def (user-name) (or (getenv "USER" #f) (vector-ref (%find-user #f) 0)))
