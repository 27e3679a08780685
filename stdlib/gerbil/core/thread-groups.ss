;; Groups of threads, and what can be seen of a thread from outside.
prelude: :gerbil/core/base
(import ./folds ./scheduler ./thread-records ./threads ./time)
(export make-thread-group thread-group->thread-list thread-group->thread-vector
        thread-group->thread-group-list thread-group->thread-group-vector
        thread-group-suspend! thread-group-resume! thread-group-terminate! %detach-group!
        thread-state thread-state-uninitialized? thread-state-initialized?
        thread-state-running? thread-state-running-processor
        thread-state-waiting? thread-state-waiting-for thread-state-waiting-timeout
        thread-state-normally-terminated? thread-state-normally-terminated-result
        thread-state-abnormally-terminated? thread-state-abnormally-terminated-reason
        current-processor processor? processor-id processor::t (rename: processor :processor))

;; A new group, inside the parent unless that is #f.
(def (make-thread-group (name #!void) (parent :? :thread-group := (current-thread-group)))
  (let ((group (%make-thread-group name #!void parent #f '())))
    (when parent (%atomically (set! parent.groups (cons group parent.groups))))
    group))

(def (%detach-group! (group : :thread-group))
  (let ((parent group.parent))
    (when parent
      (using (parent : :thread-group)
        (%atomically (set! parent.groups (remq group parent.groups)))))))

;; Its threads that have started and not ended.
(def (thread-group->thread-list (group : :thread-group))
  (%atomically (let collect ((t group.threads) (all '()))
                 (if t (using (t : :thread) (collect t.next (cons t all))) all))))

;; The groups directly below it.
(def (thread-group->thread-group-list (group : :thread-group)) (reverse group.groups))
;; As `thread-group->thread-list`, as a vector.
(def (thread-group->thread-vector group) (list->vector (thread-group->thread-list group)))

;; As `thread-group->thread-group-list`, as a vector.
(def (thread-group->thread-group-vector group)
  (list->vector (thread-group->thread-group-list group)))

;; With those of the groups inside it. The current thread comes last, since it may not go on.
(def (for-each-member act group)
  (let ((includes-self? #f))
    (let visit ((group group))
      (for-each visit (thread-group->thread-group-list group))
      (for-each (lambda (t) (if (eq? t (current-thread)) (set! includes-self? #t) (act t)))
                (thread-group->thread-list group)))
    (when includes-self? (act (current-thread)))))

;; Suspends its threads, and those of the groups inside it.
(def (thread-group-suspend! (group : :thread-group)) (for-each-member thread-suspend! group))
;; Resumes its threads, and those of the groups inside it.
(def (thread-group-resume! (group : :thread-group)) (for-each-member thread-resume! group))
;; Terminates its threads, and those of the groups inside it.
(def (thread-group-terminate! (group : :thread-group)) (for-each-member thread-terminate! group))

(defstruct processor (id) final: #t print: #t system: #t)
(def the-processor (make-processor 0))

;; The one processor on which all threads run.
(def (current-processor) the-processor)

(defstruct thread-state-initialized () final: #t)
(defstruct thread-state-running (processor) final: #t)
(defstruct thread-state-waiting (for timeout) final: #t)
(defstruct thread-state-normally-terminated (result) final: #t)
(defstruct thread-state-abnormally-terminated (reason) final: #t)

;; Gives #f, since every thread is made with its work.
(def (thread-state-uninitialized? state) #f)

(def (waiting-state note deadline)
  (make-thread-state-waiting (if (pair? note) (car note) note)
                             (and deadline (seconds->time deadline))))

;; An instance of one of the `thread-state-` structs, which says what the thread is doing.
(def (thread-state (t : :thread))
  (%atomically
   (case t.phase
     ((new) (make-thread-state-initialized))
     ((returned) (make-thread-state-normally-terminated t.outcome))
     ((raised terminated) (make-thread-state-abnormally-terminated t.outcome))
     (else (let ((wait (%fiber-wait (%fiber t))))
             (if wait
                 (waiting-state (car wait) (cdr wait))
                 (make-thread-state-running (and (eq? t (current-thread)) the-processor))))))))
