;; Mutexes and condition variables. An unlocked mutex goes straight to its first waiter, so none
;; starves.
prelude: :gerbil/core/base
(import ./dispatch ./protect ./scheduler ./thread-exceptions ./thread-records)
(export make-mutex mutex-state mutex-lock! mutex-unlock! with-lock with-dynamic-lock
        make-condition-variable condition-variable-name
        condition-variable-specific condition-variable-specific-set! condition-variable-signal!
        condition-variable-broadcast! (rename: condvar? condition-variable?) condvar::t
        (rename: condvar :condvar) %abandon-mutexes! %set-urgency!)

;; A mutex that is unlocked.
(def (make-mutex (name #!void)) (%make-mutex name #!void 'not-abandoned (%make-waiters) #f #f))

;; Its owner, or `not-owned`, `abandoned` or `not-abandoned`.
(def (mutex-state (m : :mutex)) m.state)

(def (%set-urgency! (t : :thread) urgency)
  (set! t.urgency urgency)
  (%set-fiber-priority! (%fiber t) urgency))

;; From here to `%lock`, switches are held.
(def (give! (m : :mutex) owner)
  (cond ((not owner) (set! m.state 'not-owned))
        ((%has-ended? owner) (release! m 'abandoned))
        (else (set! m.state owner)
              (%add-owned! m owner))))

;; The note of a waiter is (mutex . owner-to-be), and gets the state that it finds in its car.
(def (release! (m : :mutex) state)
  (when (thread? m.state)
    (using (owner m.state : :thread)
      (%remove-owned! m owner)
      (unless (or (eq? owner.urgency owner.priority) owner.mutexes)
        (%set-urgency! owner owner.priority))))
  (set! m.state state)
  (let ((note (%wake-first m.waiters)))
    (when note
      (set-car! note state)
      (give! m (cdr note)))))

(def (%abandon-mutexes! (t : :thread))
  (when t.mutexes
    (release! t.mutexes 'abandoned)
    (%abandon-mutexes! t)))

(def (lend-urgency! (owner : :thread) (waiter : :thread))
  (when (> waiter.urgency owner.urgency) (%set-urgency! owner waiter.urgency)))

(def (%lock (m : :mutex) deadline owner)
  (%hold-switches!)
  (let ((state m.state))
    (if (or (eq? state 'not-abandoned) (eq? state 'abandoned))
        (begin (give! m owner)
               (%release-switches!)
               (or (eq? state 'not-abandoned) (raise-abandoned m)))
        (wait-for m deadline owner))))

(def (wait-for (m : :mutex) deadline owner)
  (when (thread? m.state) (lend-urgency! m.state (current-thread)))
  (let* ((note (cons m owner))
         (in-time? (%wait-in m.waiters deadline note)))
    (case (car note)
      ((not-abandoned) #t)
      ((abandoned) (raise-abandoned m))
      (else (and in-time? (%lock m deadline owner))))))

(def (raise-abandoned m)
  (%raise-for-thread 'abandoned "mutex-lock!: the thread that owned the mutex has ended" #f m))

;; Waits for the mutex and takes it. Gives #f if the timeout passes first.
(def mutex-lock!
  (case-lambda
    (((m : :mutex)) (%lock m +inf.0 (current-thread)))
    (((m : :mutex) timeout) (%lock m (%deadline timeout) (current-thread)))
    (((m : :mutex) timeout (owner :? :thread)) (%lock m (%deadline timeout) owner))))

(defstruct condvar (name specific waiters) final: #t print: (name) system: #t)

(def (unlock-and-wait m (condition : condvar) deadline)
  (%hold-switches!)
  (release! m 'not-abandoned)
  (and (%wait-in condition.waiters deadline condition) #t))

;; Releases the mutex. With a condition variable it then waits for that, and gives #f on a timeout.
(def mutex-unlock!
  (case-lambda
    (((m : :mutex)) (%atomically (release! m 'not-abandoned) #!void))
    (((m : :mutex) (condition : condvar)) (unlock-and-wait m condition +inf.0))
    (((m : :mutex) (condition : condvar) timeout)
     (unlock-and-wait m condition (%deadline timeout)))))

;; A condition variable, which `mutex-unlock!` can wait for.
(def (make-condition-variable (name #!void)) (make-condvar name #!void (%make-waiters)))
;; The name that it was made with.
(def (condition-variable-name (condition : condvar)) condition.name)

;; The value that the program keeps in it.
(def (condition-variable-specific (condition : condvar)) condition.specific)
;; Keeps a value in it, for the program.
(def (condition-variable-specific-set! (condition : condvar) v) (set! condition.specific v))

;; Wakes one thread that waits for it.
(def (condition-variable-signal! (condition : condvar)) (%wake-first condition.waiters) #!void)

;; Wakes all that wait for it.
(def (condition-variable-broadcast! (condition : condvar)) (%wake-all condition.waiters))

;; Calls the thunk while it holds the mutex. A raise unlocks the mutex before any handler runs. An
;; escape leaves it locked.
(def (with-lock (m : :mutex) (thunk : :procedure))
  (mutex-lock! m)
  (with-unwind-protect! thunk (lambda () (mutex-unlock! m))))

;; Calls the thunk, and holds the mutex whenever control is inside that.
(def (with-dynamic-lock (m : :mutex) (thunk : :procedure))
  (dynamic-wind (lambda () (mutex-lock! m)) thunk (lambda () (mutex-unlock! m))))

;; The hook of a table with this lock. No switch comes between its return and the operation. While
;; `hash-update!` has the lock, a handler (root 1) stands ready to give it back.
(def (table-hook (m : :mutex) hook)
  (def (leave) (%set-root! 1 (cdr (%root 1))) (mutex-unlock! m))
  (def (leave-raising raised) (mutex-unlock! m) (raise-continuable raised))
  (case-lambda
    ((table key)
     (if (eq? m.state (current-thread))
         (hook table key)
         (with-lock m (lambda () (hook table key)))))
    ((locks?)
     (cond (locks? (mutex-lock! m) (%set-root! 1 (cons leave-raising (%root 1))))
           (else (leave))))))

(defmethod {%table-hook :mutex} table-hook)
