;; Promises. The content of one depends on its state:
;;
;;   done       the value
;;   delayed    a thunk that returns the value
;;   deferred   a thunk that returns another promise
;;   moved      the promise that took over its work
;;
;; A deferred promise takes over the work of the one that it gets, which then points back to it.
;; Nothing points forward, so a chain of any length is forced in constant space.
(define-library (jird lazy)
  (export delay delay-force make-promise promise? force)
  (import (jird core))
  (begin
    (define-record-type promise
      (%promise state content)
      promise?
      (state %state %set-state!)
      (content %content %set-content!))

    ;; A promise, whose expression is evaluated when it is first forced.
    (define-syntax delay
      (syntax-rules ()
        ((_ expression) (%promise 'delayed (lambda () expression)))))

    ;; As `delay`, for an expression that gives a promise. A chain of them takes constant space.
    (define-syntax delay-force
      (syntax-rules ()
        ((_ expression) (%promise 'deferred (lambda () expression)))))

    ;; A promise that has this value already. A promise stays as it is.
    (define (make-promise value)
      (if (promise? value) value (%promise 'done value)))

    (define (%update! promise state content)
      (%set-state! promise state)
      (%set-content! promise content))

    (define (%owner promise)
      (if (eq? (%state promise) 'moved) (%owner (%content promise)) promise))

    (define (%take-over! promise other)
      (unless (eq? promise other)
        (%update! promise (%state other) (%content other))
        (unless (eq? (%state other) 'done)
          (%update! other 'moved promise))))

    (define (%force promise)
      (let ((state (%state promise)))
        (case state
          ((done) (%content promise))
          ((moved) (%force (%content promise)))
          (else
           (let* ((result ((%content promise)))
                  (owner (%owner promise)))
             ;; The thunk may have forced this same promise, and the first value stays.
             (cond ((eq? (%state owner) 'done))
                   ((eq? state 'delayed) (%update! owner 'done result))
                   ((promise? result) (%take-over! owner (%owner result)))
                   (else (%fail "expected a promise from delay-force, but got" (%list result))))
             (%force owner))))))

    ;; The value of a promise, which is computed once. Any other value stays as it is.
    (define (force value)
      (if (promise? value) (%force value) value))))
