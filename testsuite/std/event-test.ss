(import :std/event :std/test)
(export event-test)

(defstruct Alarm (delay))
(defmethod {:event Alarm} (lambda (self) (handle-evt self.delay (lambda (_) 'rang))))

(def event-test
  (test-suite "events"
    (test-case "threads, conditions and ports are selectors"
      (let* ((waiter (spawn thread-receive))
             (port (open-string))
             (condition (cons (make-mutex) (make-condition-variable)))
             (choose (lambda (timeout)
                       (mutex-lock! (car condition))
                       (select [waiter port condition] timeout))))
        (check (choose 0) => #f)
        (mutex-lock! (car condition))
        (spawn with-lock (car condition) (cut condition-variable-signal! (cdr condition)))
        (check (select [waiter port condition]) => condition)
        (write-char #\a port)
        (check (choose #f) => port)
        (check (read-char port) => #\a)
        (thread-send waiter 'end)
        (check (choose #f) => waiter)
        (check (wait waiter 0) => waiter))
      (check-exception (wait 'nothing) contract-violation-error?))

    (test-case "the first event gives its value"
      (check (sync never-evt 0.001) => #f)
      (check (sync 100 always-evt) => always-evt)
      (check (sync (Alarm 100) (handle-evt (choice-evt never-evt (Alarm 0.001)) list)) => '(rang))
      (check (! (spawn void) 'ended) => 'ended)
      (check (!* (100 'late) ((spawn + 1 2) => thread-join!)) => 3)
      (check (map sync-object? [(Alarm 1) 1 'other]) => '(#t #t #f)))

    (test-case "one that is not polled is aborted"
      (let* ((aborted #f)
             (evt (make-event 'state false void (lambda (e) (set! aborted (event-e e))))))
        (sync always-evt evt)
        (check aborted => 'state)))))
