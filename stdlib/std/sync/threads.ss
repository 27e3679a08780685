;; More ways to find, stop and disturb threads.
(import (only-in :gerbil/core/thread-groups %detach-group!)
        (only-in :gerbil/core/thread-records %primordial) :std/error)
(export primordial-thread-group thread-group->thread-list* all-threads thread-dead?
        thread-group-kill! thread-raise! thread-abort! thread-abort? thread-async!
        thread-join!/error on-all-processors)

;; The group of the thread that the program started in.
(def (primordial-thread-group) (thread-thread-group %primordial))

;; With those of the groups inside it.
(def (thread-group->thread-list* (group : :thread-group)) => :list
  (let collect ((group group) (found []))
    (foldl collect (append (thread-group->thread-list group) found)
           (thread-group->thread-group-list group))))

;; The threads of the primordial group, and of those inside it, that have started and not ended.
(def (all-threads) => :list (thread-group->thread-list* (primordial-thread-group)))

;; Terminates all its threads, and takes it from its parent.
(def (thread-group-kill! (group : :thread-group))
  (when (memq (current-thread) (thread-group->thread-list* group))
    (raise-context-error thread-group-kill! "the group has the current thread" group))
  (thread-group-terminate! group)
  (%detach-group! group))

;; Has a thread call the thunk, unless it has ended. The current one gives the result.
(def (thread-async! (t : :thread) (thunk : :procedure))
  (if (eq? t (current-thread))
    (thunk)
    (try (thread-interrupt! t thunk) (catch (inactive-thread-exception? _) #!void))))

;; Has a thread raise the exception.
(def (thread-raise! (t : :thread) exception) (thread-async! t (cut raise exception)))

(defclass (thread-abort Exception) ())
(defmethod {display-exception thread-abort} (lambda (self port) (display "thread aborted\n" port)))

;; Has a thread raise a `thread-abort`.
(def (thread-abort! (t : :thread)) (thread-raise! t (thread-abort)))

;; As `thread-join!`, but raises what the thread has raised.
(def (thread-join!/error (t : :thread) . timeout)
  (try (apply thread-join! t timeout)
       (catch (uncaught-exception? failure) (raise (uncaught-exception-reason failure)))))

;; Starts the thunk on the one processor, and gives a list of its thread.
(def (on-all-processors (thunk : :procedure)) => :list [(spawn thunk)])
