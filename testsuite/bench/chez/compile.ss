;; Compiles an R7RS program for Chez Scheme, as one whole program together with the (r7rs) layer.
;; A SOURCE that ends in .sps is written for Chez, and keeps its own imports.
;; Usage: chezscheme --libdirs THIS_FOLDER::OBJECT_FOLDER --script compile.ss SOURCE OUTPUT
(optimize-level 2)
(generate-inspector-information #f)
(generate-wpo-files #t)
(compile-imported-libraries #t)

(define (read-forms file)
  (call-with-input-file file
    (lambda (port)
      (let loop ((forms '()))
        (let ((form (read port)))
          (if (eof-object? form) (reverse forms) (loop (cons form forms))))))))

(define (headed-by? keyword form) (and (pair? form) (eq? (car form) keyword)))

(define (defined-names form)
  (cond ((headed-by? 'begin form) (apply append (map defined-names (cdr form))))
        ((or (headed-by? 'define form) (headed-by? 'define-syntax form))
         (list (if (pair? (cadr form)) (caadr form) (cadr form))))
        ((headed-by? 'define-record-type form)
         (apply append (list (cadr form) (caaddr form) (cadddr form)) (map cdr (cddddr form))))
        (else '())))

;; The layer exports all of Chez Scheme, and a program may not define a name that it imports.
(define (import-form body)
  (environment '(r7rs))
  (let ((defined (apply append (map defined-names body))))
    `(import (except (r7rs)
                     ,@(filter (lambda (name) (memq name defined)) (library-exports '(r7rs)))))))

(let* ((source (car (command-line-arguments)))
       (output (cadr (command-line-arguments)))
       (stem (path-root output))
       (program (string-append stem ".sps"))
       (body (remp (lambda (form) (headed-by? 'import form)) (read-forms source)))
       (forms (if (string=? (path-extension source) "sps")
                  (read-forms source)
                  (cons (import-form body) body))))
  (with-output-to-file program
    (lambda () (for-each (lambda (form) (write form) (newline)) forms))
    'replace)
  (compile-program program)
  (compile-whole-program (string-append stem ".wpo") output))
