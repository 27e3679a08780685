;; Calls, continuations, parameters and errors.
(define-library (jird control)
  (export apply values call-with-values call/cc dynamic-wind make-parameter error
          with-exception-handler raise-continuable %parameter-value %unwind-all)
  (import (jird core) (jird syntax))
  (begin
    (define (%spread first more)
      (if (null? more) first (cons first (%spread (car more) (cdr more)))))

    ;; Calls `f` on the arguments, of which the last is a list of more.
    (define apply
      (case-lambda
        (((f : :procedure) args) (%apply f args))
        (((f : :procedure) a args) (%apply f (cons a args)))
        (((f : :procedure) a b . more) (%apply f (cons a (%spread b more))))))

    ;; Returns its arguments, as several results.
    (define-open-coded values %values
      (case-lambda ((v) v) (vs (%list->values vs))))

    ;; Calls the consumer on the results of the producer.
    (define-open-coded call-with-values %call-with-values
      (lambda ((producer : :procedure) (consumer : :procedure))
        (%call-with-values producer consumer)))

    ;; Calls the receiver on a procedure that returns from this call, any number of times.
    (define (call/cc (receiver : :procedure)) (call-with-current-continuation receiver))

    ;; Raises an error object.
    (define (error message . irritants) (raise (%make-error message irritants)))

    ;; The indices are those of `jird_root_index`.
    (define (%winders) (%root 0))
    (define (%set-winders! winders) (%set-root! 0 winders))
    (define (%handlers) (%root 1))
    (define (%parameters) (%root 2))

    (define (%parameter-value key default)
      (let search ((bindings (%parameters)))
        (cond ((null? bindings) default)
              ((eq? (car (car bindings)) key) (cdr (car bindings)))
              (else (search (cdr bindings))))))

    (define (%parameter initial convert)
      (let ((key (cons #f #f)))
        (case-lambda
          (() (%parameter-value key initial))
          ((v) (%fail "a parameter takes no arguments, but got" (%list v)))
          ((token v)
           (if (eq? token %bind)
               (cons key (convert v))
               (%fail "a parameter takes no arguments, but got" (%list token v)))))))

    ;; A parameter: `(p)` reads it, and `parameterize` binds it. `convert` sees each value.
    (define make-parameter
      (case-lambda
        ((initial) (%parameter initial (lambda (v) v)))
        ((initial (convert : :procedure)) (%parameter (convert initial) convert))))

    (define-record-type winder
      (%make-winder depth before after handlers parameters)
      %winder?
      (depth %winder-depth)
      (before %winder-before)
      (after %winder-after)
      (handlers %winder-handlers)
      (parameters %winder-parameters))

    (define (%depth winders) (if (null? winders) 0 (%winder-depth (car winders))))

    ;; A thunk runs in the dynamic environment of its `dynamic-wind` call.
    (define (%run-winder winders thunk)
      (%set-winders! (cdr winders))
      (%set-root! 1 (%winder-handlers (car winders)))
      (%set-root! 2 (%winder-parameters (car winders)))
      (thunk))

    (define (%rewind target)
      (let ((here (%winders)))
        (cond ((eq? here target) #t)
              ((%>= (%depth here) (%depth target))
               (%run-winder here (%winder-after (car here)))
               (%rewind target))
              (else
               (%rewind (cdr target))
               (%run-winder target (%winder-before (car target)))
               (%set-winders! target)))))

    (define (%rewind-and-continue value k target)
      (%rewind target)
      (k value))

    (define (%unwind-all) (%rewind '()))

    ;; Calls the thunk, with `before` whenever control enters that and `after` whenever it leaves.
    (define (dynamic-wind (before : :procedure) (thunk : :procedure) (after : :procedure))
      ;; Set here, so that only a program that winds carries the code to rewind.
      (%set-root! 3  %rewind-and-continue)
      (before)
      (let ((outer (%winders)))
        (%set-winders!
         (cons (%make-winder (%+ (%depth outer) 1) before after (%handlers) (%parameters)) outer))
        (let ((result (thunk)))
          (%set-winders! outer)
          (after)
          result)))))
