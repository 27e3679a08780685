;; Parameters, which in Gerbil can also be set: `(parameter value)`.
prelude: :gerbil/core/base
(import ./paths)
(export #t (rename: call-with-parameters call/parameters))

;; The innermost binding of a key, or `otherwise`.
(def (%binding-of key otherwise)
  (let search ((bindings (%root 2)))
    (cond ((null? bindings) otherwise)
          ((eq? (car (car bindings)) key) (car bindings))
          (else (search (cdr bindings))))))

;; `store` sets the value that counts outside any `parameterize`.
(defrule (%settable key fetch (v converted store))
  (case-lambda
    (() fetch)
    ((v) (let ((v converted) (binding (%binding-of key #f)))
           (if binding (set-cdr! binding v) store)))
    ((token v)
     (if (eq? token %bind)
         (cons key converted)
         (%fail "a parameter takes at most one argument, but got" (list token v))))))

;; A parameter: `(p)` reads it, `(p value)` sets it, and `parameterize` binds it.
;;
;; The key is also the outermost binding.
(def (make-parameter initial (convert : :procedure := values))
  (let ((key (cons #f (convert initial))))
    (%settable key (cdr (%binding-of key key)) (v (convert v) (set-cdr! key v)))))

;; The keys are those of `%current-port`, and the roots of the standard ports start at 5.
(defrule (%port-parameter key suitable? complaint)
  (%settable key (%current-port key)
             (port (if (suitable? port) port (%fail complaint (list port)))
                   (%set-root! (+ 5 key) port))))

;; (current-input-port [port])
;; The parameter for where input comes from by default.
(def current-input-port (%port-parameter 0 input-port? "expected an input port, but got"))

;; (current-output-port [port])
;; The parameter for where output goes by default.
(def current-output-port (%port-parameter 1 output-port? "expected an output port, but got"))

;; (current-error-port [port])
;; The parameter for where errors are reported.
(def current-error-port (%port-parameter 2 output-port? "expected an output port, but got"))

;; (current-directory [path])
;; The parameter for where relative paths start. Set outside any binding, it moves the process.
(def current-directory
  (%settable 3 (%current-directory) (path (%directory-path path) (%change-directory path))))

;; Calls the thunk with parameters bound, each of which is followed by its value.
(def (call-with-parameters (thunk : :procedure) . bindings)
  (let bind ((rest bindings))
    (cond ((null? rest) (thunk))
          ((null? (cdr rest)) (%fail "expected a value for the parameter" rest))
          (else (parameterize (((car rest) (cadr rest))) (bind (cddr rest)))))))
