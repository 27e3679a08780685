;; Environments, and evaluation in them. An environment of #f is the current one of Gerbil.
(define-library (jird eval)
  (export eval environment interaction-environment load scheme-report-environment null-environment
          %environment environment? %position %module-id %evaluate %load)
  (import (jird core) (jird syntax) (jird control) (jird lists) (jird ports))
  (begin
    (define-record-type environment-type
      (%environment position module-id)
      environment?
      (position %position)
      (module-id %module-id))

    (define-syntax %position-of
      (syntax-rules ()
        ((_ environment)
         (if (environment? environment)
             (%position environment)
             (%fail "expected an environment, but got" (list environment))))))

    (define (%evaluate form position) ((%compile-form form position)))

    (define (%load path position)
      (let next ((forms (%read-forms path position)))
        (cond ((null? forms) (%void))
              ((null? (cdr forms)) (%evaluate (car forms) position))
              (else (%evaluate (car forms) position) (next (cdr forms))))))

    ;; Evaluates a datum.
    (define eval
      (case-lambda
        ((form) (%evaluate form (%r7rs-top-level)))
        ((form environment) (%evaluate form (%position-of environment)))))

    ;; Evaluates the forms of a file.
    (define load
      (case-lambda
        (((path : :string)) (%load path (%r7rs-top-level)))
        (((path : :string) environment) (%load path (%position-of environment)))))

    ;; That of the script or the REPL, or else one with every library of R7RS.
    (define (interaction-environment) (%environment (%r7rs-top-level) #f))

    ;; The top levels that hold imports, by the text of their import sets.
    (define imported '())

    (define (%imports-of sets)
      (let ((key (let ((port (open-output-string))) (write sets port) (get-output-string port))))
        (cond ((assoc key imported) => cdr)
              (else (let ((position (%import-top-level sets)))
                      (set! imported (cons (cons key position) imported))
                      position)))))

    ;; An environment for `eval`, with these import sets. Each keeps its definitions to itself.
    (define (environment . sets) (%environment (%new-top-level (%imports-of sets)) #f))

    (define-syntax %report-environment
      (syntax-rules ()
        ((_ version set)
         (if (eqv? version 5)
             (environment 'set)
             (%fail "expected the version 5, but got" (list version))))))

    ;; An environment with the names of R5RS. The version must be 5.
    (define (scheme-report-environment version) (%report-environment version (scheme r5rs)))

    ;; An environment with only the syntax of R5RS. The version must be 5.
    (define (null-environment version)
      (%report-environment
       version
       (only (scheme r5rs) ... => _ and begin case cond define define-syntax delay do else if lambda
             let let* let-syntax letrec letrec-syntax or quasiquote quote set! syntax-rules unquote
             unquote-splicing)))))
