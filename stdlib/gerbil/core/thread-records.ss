;; The records of threads, their groups and their mutexes.
prelude: :gerbil/core/base
(export thread? thread-name thread-specific thread-specific-set! thread::t (rename: thread :thread)
        thread-group? thread-group-name thread-group-parent thread-group-specific
        thread-group-specific-set! thread-group::t (rename: thread-group :thread-group)
        mutex? mutex-name mutex-specific mutex-specific-set! mutex::t (rename: mutex :mutex)
        (prefix-out make-thread-group %) (prefix-out make-mutex %)
        current-thread (rename: %has-ended? thread-dead?) %primordial %new-thread %fiber %has-ended?
        %join-group! %leave-group! %add-owned! %remove-owned!)

;; A green thread. Its slot `specific` is the program's to use.
;;
;; `home` is its group.
;; `phase` is `new`, `started`, `returned`, `raised` or `terminated`. `outcome` is the thunk to
;; start with, and in the end the result or the exception. `mutexes` is the first that it owns.
;; `urgency` is its priority, or a higher one that it has from a thread that waits for it.
(defstruct thread (name specific home fiber phase outcome priority urgency boost quantum
                        joiners mutexes mailbox locals actor? previous next)
  final: #t print: (name) system: #t)

;; A group of threads. Its slot `specific` is the program's to use.
;;
;; `threads` is the latest to start of those that have not ended, and `groups` is a list.
(defstruct thread-group (name specific parent threads groups) final: #t print: (name) system: #t)

;; A lock that one thread owns at a time. Its slot `specific` is the program's to use.
;;
;; `state` is what `mutex-state` gives.
(defstruct mutex (name specific state waiters previous next) final: #t print: (name) system: #t)

;; Defines how a record enters and leaves a chain that starts in a slot of another.
(defrule (define-chain (link! unlink!) (type previous next) (holder-type first))
  (begin
    (def (link! (item : type) (holder : holder-type))
      (let ((after (first holder)))
        (set! (next item) after)
        (when after (set! (previous after) item))
        (set! (first holder) item)))
    (def (unlink! (item : type) (holder : holder-type))
      (let ((before (previous item)) (after (next item)))
        (if before (set! (next before) after) (set! (first holder) after))
        (when after (set! (previous after) before))
        (set! (previous item) #f)
        (set! (next item) #f)))))

(define-chain (%join-group! %leave-group!) (thread thread-previous thread-next)
  (thread-group thread-group-threads))
(define-chain (%add-owned! %remove-owned!) (mutex mutex-previous mutex-next)
  (thread thread-mutexes))

(def (%new-thread name group priority boost quantum)
  (make-thread name #!void group #f 'new #f priority priority boost quantum #f #f #f #f #f #f #f))

;; The thread that the program started in.
(def %primordial
  (let* ((group (make-thread-group 'primordial #!void #f #f '()))
         (first (%new-thread 'primordial group 0.0 1e-6 0.01)))
    (thread-phase-set! first 'started)
    (thread-group-threads-set! group first)
    first))

;; The thread that is running.
(def (current-thread) => thread (: (or (%running-owner) %primordial) thread))

(def (%fiber (t : thread)) (or t.fiber (%main-fiber)))

;; Whether the thread has returned, raised or been terminated.
(def (%has-ended? (t : thread)) (not (or (eq? t.phase 'started) (eq? t.phase 'new))))
