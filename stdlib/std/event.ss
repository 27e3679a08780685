;; Waits for the first of several things.
;;
;; A selector is a thread, which is ready when it ends; a pair of a locked mutex and a condition
;; variable, which is unlocked, and ready at a signal; or an input port, which is ready with input.
(import (only-in :gerbil/core/object-ports %await-input) :std/error)
(export wait select sync wrap-evt handle-evt choice-evt never-evt always-evt sync-object?
        (rename: new-event make-event) event? event-e event-e-set! ! !*)

(def (selector? object)
  (or (thread? object)
      (input-port? object)
      (and (pair? object) (mutex? (car object)) (condition-variable? (cdr object)))))

;; A failure of the thread or the port is for the caller to find.
(def (await selector)
  (cond ((pair? selector) (mutex-unlock! (car selector) (cdr selector)))
        ((thread? selector) (ignore-errors (thread-join! selector)))
        (else (ignore-errors (%await-input selector)))))

;; Gives the first selector to be ready, or #f at the timeout. Each has a thread that waits for it.
(def (select (selectors : :list) (timeout #f))
  (for-each (lambda (selector) (check-argument (selector? selector) "a selector" selector))
            selectors)
  (let* ((deadline (timeout->time timeout))
         (ready (open-vector))
         (watchers (map (lambda (selector)
                          (spawn-thread (lambda () (await selector) (write selector ready))
                                        'select))
                        selectors)))
    (try
     ;; Even if one is ready at once, every mutex is to be unlocked.
     (for-each (lambda (watcher)
                 (while (thread-state-running? (thread-state watcher)) (thread-yield!)))
               watchers)
     (input-port-timeout-set! ready deadline)
     (let (first (read ready))
       (and (not (eof-object? first)) first))
     (finally (for-each thread-terminate! watchers)))))

;; As `select`, for one selector.
(def (wait selector (timeout #f)) (select [selector] timeout))

;; Something that `sync` can wait for. `poll` gives #t for ready, #f for never, a time, or a
;; selector. `ready` gives the value of the event, if it is chosen. `abort` is called instead of
;; `poll` if an earlier one is ready at once.
(defstruct event (e (poll : :procedure) (ready : :procedure) (abort : :procedure)) print: (e))
(defstruct handler (event (continue : :procedure)) final: #t)
(defstruct choice (events) final: #t)

;; An event with this state, and the procedures of the struct `event`.
(def (new-event state poll ready (abort void)) => event (event state poll ready abort))

;; An event that is never ready.
(def never-evt (new-event #f false void))

;; An event that is always ready.
(def always-evt (new-event #f true identity))

(def (is-wrapped? object) (or (event? object) (handler? object) (choice? object)))

;; Whether `sync` takes it.
(def (sync-object? object) => :boolean
  (and (or (is-wrapped? object) (selector? object) (real? object) (time? object)
           (method-ref object ':event))
       #t))

(def (unlock-pair (evt : event)) (when (pair? evt.e) (mutex-unlock! (car evt.e))))

;; The event that the object stands for. A timeout is an event whose value is #f, and a selector one
;; whose value is itself.
(def (wrap-evt object)
  (cond ((is-wrapped? object) object)
        ((not object) never-evt)
        ((selector? object) (new-event object event-e event-e unlock-pair))
        ((or (real? object) (time? object)) (new-event (timeout->time object) event-e false))
        ((method-ref object ':event) (wrap-evt {:event object}))
        (else (raise-bad-argument wrap-evt "something to synchronize with" object))))

;; An event that goes on with a procedure. `continue` gets the values of the event, in tail
;; position.
(def (handle-evt object (continue : :procedure)) (handler (wrap-evt object) continue))

;; An event that is ready when the first of these is.
(def (choice-evt . objects) (choice (map wrap-evt objects)))

;; An event, what its `poll` gave, and the procedures that its value goes through, in order.
(defstruct option ((event : event) source continuations) final: #t)

(def (add-options evt continuations options)
  (match evt
    ((handler inner continue) (add-options inner (cons continue continuations) options))
    ((choice events) (foldr (cut add-options <> continuations <>) options events))
    (else (cons (option evt #f continuations) options))))

(def (finish (chosen : option))
  (let next ((produce (cut chosen.event.ready chosen.event)) (rest chosen.continuations))
    (if (null? rest)
      (produce)
      (next (cut call-with-values produce (car rest)) (cdr rest)))))

;; Polls the options in order, and gives the first that is ready at once, or #f.
(def (poll-all options)
  (match options
    ([] #f)
    ([first . rest]
     (using (first : option)
       (set! first.source (first.event.poll first.event))
       (cond ((eq? first.source #t)
              (for-each (lambda ((other : option)) (other.event.abort other.event)) rest)
              first)
             (else (poll-all rest)))))))

(def (earlier (candidate : option) (best :? option))
  (if (and (time? candidate.source)
           (or (not best) (< (time->seconds candidate.source) (time->seconds best.source))))
    candidate
    best))

;; Gives the value of the first event to be ready.
(def (sync . objects)
  (let* ((options (add-options (apply choice-evt objects) [] []))
         (at-once (poll-all options))
         (timer (foldl earlier #f options))
         (selectors (filter selector? (map option-source options)))
         (selected (select selectors (if at-once 0 (and timer (option-source timer))))))
    (finish (cond (at-once)
                  (selected (find (lambda (other) (eq? (option-source other) selected)) options))
                  (else timer)))))

(defrules clause-event (=>)
  ((_ (evt => continue)) (handle-evt evt continue))
  ((_ (evt)) evt)
  ((_ (evt body ...)) (handle-evt evt (lambda ignored body ...))))

;; Waits for the first event, and runs its clause: (event body ...) or (event => procedure).
(defrule (!* clause ...) (sync (clause-event clause) ...))

;; (! event body ...)
;; (! event => procedure)
;; As `!*`, with one clause.
(defrule (! . clause) (!* clause))
