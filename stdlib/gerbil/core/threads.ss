;; Threads: their lives, and their turns.
prelude: :gerbil/core/base
(import (only-in ./exceptions raise %as-instance) ./mutexes ./scheduler ./thread-exceptions
        ./thread-records)
(export make-thread make-root-thread thread thread-init! thread-start! thread-yield! thread-sleep!
        thread-join! thread-terminate! thread-interrupt! thread-suspend! thread-resume!
        thread-thread-group current-thread-group thread-base-priority thread-base-priority-set!
        thread-priority (rename: thread-base-priority-set! thread-priority-set!)
        thread-priority-boost thread-priority-boost-set! thread-quantum thread-quantum-set!
        %make-thread-with %end-raising)

;; The group of a thread.
(def (thread-thread-group (t : :thread)) t.home)
;; The group of the current thread.
(def (current-thread-group) (thread-thread-group (current-thread)))

;; Running out of memory is the whole program's trouble. No handler is left, so `raise` ends that.
(def (handle-last raised handler)
  (if (eq? (%failure-kind raised) 'out-of-memory) (raise raised) (handler raised)))

;; Root 1 has the handlers, and root 2 the bindings of parameters.
(def (%make-thread-with thunk name group (like : :thread) parameters handler)
  (using (t (%new-thread name group like.priority like.boost like.quantum) : :thread)
    (set! t.fiber (%make-fiber t))
    (unless (eq? t.priority 0.0) (%set-fiber-priority! t.fiber t.priority))
    (%set-fiber-quantum! t.fiber t.quantum)
    (set! t.outcome (lambda ()
                      (%set-root! 1 (list (lambda (raised) (handle-last raised handler))))
                      (%set-root! 2 parameters)
                      (let ((result (thunk)))
                        (end! (current-thread) 'returned result))))
    t))

;; A thread that will call the thunk, once `thread-start!` starts it.
(def (make-thread (thunk : :procedure) (name #!void)
                  (group : :thread-group := (current-thread-group)))
  => :thread
  (%make-thread-with thunk name group (current-thread) (%root 2) %end-raising))

;; As `make-thread`, but it inherits no parameters.
;;
;; The keys are those of `%current-port`.
(def (make-root-thread (thunk : :procedure) (name #!void)
                       (group : :thread-group := (current-thread-group))
                       (input :? :port := #f) (output :? :port := #f))
  => :thread
  (%make-thread-with thunk name group (%new-thread #f #f 0.0 1e-6 0.01)
                     (append (if input (list (cons 0 input)) '())
                             (if output (list (cons 1 output)) '()))
                     %end-raising))

;; Raises, since every thread is made with its work.
(def (thread-init! (t : :thread) . arguments)
  (%raise-for-thread 'initialized "thread-init!: the thread has its work already" thread-init! t))

;; Starts a thread, and gives it.
(def (thread-start! (t : :thread))
  (or (%atomically (and (eq? t.phase 'new)
                        (let ((work t.outcome))
                          (set! t.phase 'started)
                          (set! t.outcome #f)
                          (%join-group! t t.home)
                          (%start-fiber t.fiber work)
                          t)))
      (%raise-for-thread 'started "thread-start!: the thread was started before" thread-start! t)))

;; Makes a thread and starts it.
(def (thread (thunk : :procedure)) (thread-start! (make-thread thunk)))

(def (end! (t : :thread) phase outcome)
  (%hold-switches!)
  (unless (%has-ended? t)
    (when (eq? t.phase 'started) (%leave-group! t t.home))
    (set! t.phase phase)
    (set! t.outcome outcome)
    (set! t.mailbox #f)
    (set! t.locals #f)
    (%end-fiber t.fiber)
    (%abandon-mutexes! t)
    (when t.joiners (%wake-all t.joiners)))
  (if (eq? t (current-thread)) (%yield-turn) (%release-switches!)))

(def (%end-raising value) (end! (current-thread) 'raised (%as-instance value)))

;; Ends a thread at once, without its cleanups.
(def (thread-terminate! (t : :thread))
  (cond ((eq? t %primordial) (%exit 0))
        ((or (%can-switch?) (not (eq? t (current-thread)))) (end! t 'terminated #f))
        (else (%fail "a thread cannot end inside a macro or a callback from C" '()))))

(def (await-end (t : :thread) deadline)
  (%hold-switches!)
  (cond ((%has-ended? t) (%release-switches!) #t)
        (else (unless t.joiners (set! t.joiners (%make-waiters)))
              (and (%wait-in t.joiners deadline t) (await-end t deadline)))))

(def (raise-uncaught t reason)
  (let ((place (%raised-place reason)))
    (raise (%thread-exception 'uncaught
                              (string-append "thread-join!: the thread has failed"
                                             (if place (string-append " at " place) "")
                                             ": " (%describe-raised reason))
                              thread-join! (list t) reason))))

(def (result-of (t : :thread))
  (case t.phase
    ((returned) t.outcome)
    ((raised) (raise-uncaught t t.outcome))
    (else
     (%raise-for-thread 'terminated "thread-join!: the thread was terminated" thread-join! t))))

;; Waits for a thread, and gives its result. After the timeout it gives the default, or raises.
(def thread-join!
  (case-lambda
    (((t : :thread)) (await-end t +inf.0) (result-of t))
    (((t : :thread) timeout)
     (if (await-end t (%deadline timeout))
         (result-of t)
         (%raise-for-thread 'join-timeout "thread-join!: timed out" thread-join! t timeout)))
    (((t : :thread) timeout default) (if (await-end t (%deadline timeout)) (result-of t) default))))

;; Lets other threads run.
(def (thread-yield!) (%yield-turn))

;; Waits for so many seconds, or until a time.
;;
;; A sleep without end is no deadlock, so it has a deadline too.
(def (thread-sleep! timeout)
  (unless timeout (%fail "expected a time or a real number, but got" (list timeout)))
  (let ((deadline (min (%deadline timeout) 1e18)))
    (let sleep ()
      (when (%wait-in #f deadline #f) (sleep)))))

;; Has a thread call the thunk, and then go on.
(def (thread-interrupt! (t : :thread) (thunk : :procedure := (lambda () #!void)))
  (cond ((eq? t (current-thread)) (thunk) #!void)
        ((%atomically (and (eq? t.phase 'started) (%interrupt-fiber (%fiber t) thunk))))
        (else (%raise-for-thread 'inactive "thread-interrupt!: the thread is not running"
                                 thread-interrupt! t thunk))))

;; Keeps a thread from running, until `thread-resume!`.
(def (thread-suspend! (t : :thread))
  (%suspend-fiber (%fiber t) #t)
  (when (eq? t (current-thread)) (%yield-turn)))

;; Lets a suspended thread run again.
(def (thread-resume! (t : :thread)) (%suspend-fiber (%fiber t) #f))

;; The priority that was set for it.
(def (thread-base-priority (t : :thread)) t.priority)

;; Its base priority, or the higher one of a thread that waits for its mutex.
(def (thread-priority (t : :thread)) t.urgency)

;; What was set, which has no effect.
(def (thread-priority-boost (t : :thread)) t.boost)

;; The seconds of its turn.
(def (thread-quantum (t : :thread)) t.quantum)

;; Sets its priority. Of the threads that can run, only those with the highest do.
(def (thread-base-priority-set! (t : :thread) (priority : :real))
  (set! t.priority (inexact priority))
  (%set-urgency! t t.priority))

(def (not-negative (x : :real))
  (if (>= x 0) (inexact x) (%fail "expected a number that is not negative, but got" (list x))))

;; Sets what `thread-priority-boost` gives.
(def (thread-priority-boost-set! (t : :thread) boost) (set! t.boost (not-negative boost)))

;; Sets the seconds of its turn.
(def (thread-quantum-set! (t : :thread) quantum)
  (set! t.quantum (not-negative quantum))
  (%set-fiber-quantum! (%fiber t) t.quantum))
