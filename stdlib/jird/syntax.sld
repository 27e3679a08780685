;; The syntax of the dynamic environment. Root 1 is the list of exception handlers, innermost
;; first, and root 2 the alist of parameter bindings. A continuation restores both.
(define-library (jird syntax)
  (export parameterize guard with-exception-handler raise-continuable features %bind)
  (import (jird core))
  (begin
    ;; The features that `cond-expand` knows.
    (define (features) (%features))

    ;; A token: `(parameter %bind value)` converts the value, and returns an entry for the alist.
    (define (%bind) #f)

    (define (%binding parameter value)
      (let ((entry (and (procedure? parameter) (parameter %bind value))))
        (if (and (pair? entry) (not (eq? (car entry) %bind)))
            entry
            (%fail "parameterize: expected a parameter, but got" (%list parameter)))))

    ;; Drops the binding that the entry hides, if it is near, so that a recursion through
    ;; `parameterize` does not slow the search for other parameters. A key that is a vector marks
    ;; an effect handler, which relinks its cell, so that must not be copied.
    (define (%extend bindings entry)
      (cons entry
            (let drop ((rest bindings) (reach 16))
              (cond ((or (null? rest) (eq? reach 0) (vector? (car (car rest)))) rest)
                    ((eq? (car (car rest)) (car entry)) (cdr rest))
                    (else (cons (car rest) (drop (cdr rest) (%- reach 1))))))))

    (define-syntax %extend-all
      (syntax-rules ()
        ((_ bindings) bindings)
        ((_ bindings entry . more) (%extend-all (%extend bindings entry) . more))))

    (define-syntax %with-root
      (syntax-rules ()
        ((_ index (outer inner) expression)
         (let ((outer (%root index)))
           (%set-root! index inner)
           (let ((results expression))
             (%set-root! index outer)
             results)))))

    ;; Runs the body with other values in the parameters.
    (define-syntax parameterize
      (syntax-rules ()
        ((_ ((parameter value) ...) body more ...)
         (%parameterize ((parameter value) ...) () (let () body more ...)))))

    ;; Gives each parameter, value and entry a variable of its own.
    (define-syntax %parameterize
      (syntax-rules ()
        ((_ ((parameter value) . pending) (named ...) body)
         (%parameterize pending (named ... (p parameter v value entry)) body))
        ((_ () ((p parameter v value entry) ...) body)
         (let ((p parameter) ... (v value) ...)
           (let ((entry (%binding p v)) ...)
             (%with-root 2 (outer (%extend-all outer entry ...)) body))))))

    ;; Calls the thunk. A raise in it calls the handler, where it is raised.
    (define (with-exception-handler (handler : :procedure) (thunk : :procedure))
      (%with-root 1 (outer (cons handler outer)) (thunk)))

    ;; Calls the current handler, and returns what that returns.
    (define (raise-continuable condition)
      (if (null? (%root 1))
          (raise condition)
          (%with-root 1 (handlers (cdr handlers)) ((car handlers) condition))))

    ;; `handle` gets the condition, and a procedure that calls a thunk in place of the guard.
    (define (%guard body handle)
      ((call-with-current-continuation
        (lambda (leave)
          (let ((results (with-exception-handler (lambda (condition) (handle condition leave))
                                                 body)))
            (lambda () results))))))

    (define (%guard-all body clauses)
      (%guard body (lambda (condition leave) (leave (lambda () (clauses condition))))))

    ;; If no clause applies, the condition is raised again from where it was raised first.
    (define (%guard-some body clauses)
      (%guard body
              (lambda (condition leave)
                (let ((site (%site)))
                  (call-with-current-continuation
                   (lambda (decline) (leave (lambda () (clauses condition decline)))))
                  (%set-site! site)
                  (raise-continuable condition)))))

    ;; (guard (name clause ...) body ...)
    ;; If the body raises, runs the first clause that holds, as `cond` does, or else raises again.
    (define-syntax guard
      (syntax-rules (else)
        ((_ (name clause ... (else result ...)) body more ...)
         (%guard-all (lambda () body more ...)
                     (lambda (name) (cond clause ... (else result ...)))))
        ((_ (name clause ...) body more ...)
         (%guard-some (lambda () body more ...)
                      (lambda (name decline) (cond clause ... (else (decline #f))))))))))
