;; What the procedures on threads raise.
prelude: :gerbil/core/base
(import ./exceptions)
(export #t)

(defclass (%ThreadException RuntimeException) (kind procedure arguments reason)
  name: ThreadException)

(def (%thread-exception kind message procedure arguments reason)
  (let ((failure (%make-error message '())))
    (%instance %ThreadException failure failure kind procedure arguments reason)))

(def (%raise-for-thread kind message procedure . arguments)
  (raise (%thread-exception kind message procedure arguments #f)))

(def (%is-of-kind? value kind)
  (and (%ThreadException? value) (eq? (%ThreadException-kind value) kind)))

(def (%of-kind value kind)
  (if (%is-of-kind? value kind)
      value
      (%fail "expected an exception of another kind, but got" (list value))))

(defrule (%define-kinds (kind is? procedure arguments) ...)
  (begin
    (begin
      ;; Whether it is the exception of the kind that the name says.
      (def (is? value) (%is-of-kind? value 'kind))
      ;; The procedure that raised this exception.
      (def (procedure value) (%ThreadException-procedure (%of-kind value 'kind)))
      ;; The arguments of the call that raised this exception.
      (def (arguments value) (%ThreadException-arguments (%of-kind value 'kind))))
    ...))

(%define-kinds
 (uncaught uncaught-exception? uncaught-exception-procedure uncaught-exception-arguments)
 (terminated terminated-thread-exception? terminated-thread-exception-procedure
             terminated-thread-exception-arguments)
 (started started-thread-exception? started-thread-exception-procedure
          started-thread-exception-arguments)
 (inactive inactive-thread-exception? inactive-thread-exception-procedure
           inactive-thread-exception-arguments)
 (initialized initialized-thread-exception? initialized-thread-exception-procedure
              initialized-thread-exception-arguments)
 (join-timeout join-timeout-exception? join-timeout-exception-procedure
               join-timeout-exception-arguments)
 (mailbox-timeout mailbox-receive-timeout-exception? mailbox-receive-timeout-exception-procedure
                  mailbox-receive-timeout-exception-arguments))

;; What the thread raised, for the exception that `thread-join!` then raises.
(def (uncaught-exception-reason value) (%ThreadException-reason (%of-kind value 'uncaught)))
;; Whether `mutex-lock!` raised it because the mutex's owner had ended.
(def (abandoned-mutex-exception? value) (%is-of-kind? value 'abandoned))

;; Whether it was raised because every thread waited for another.
;;
;; It is the one failure of no particular kind that has a code, which is EDEADLK.
(def (deadlock-exception? value)
  (and (eq? (%failure-kind value) 'general) (%failure-code value) #t))
