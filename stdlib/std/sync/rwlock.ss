;; A lock for many readers or one writer. No new reader passes a writer that waits.
(import :std/error ./waiting)
(export RWLock RWLock? (rename: new-rwlock make-rwlock) (rename: RWLock? rwlock?)
        rwlock-read-lock! rwlock-read-unlock! rwlock-write-lock! rwlock-write-unlock!
        with-read-lock with-write-lock do-with-rwlock)

;; A lock for many readers or one writer.
;;
;; `writer` is the thread that holds the lock, or #f. Readers wait on `rcv`, and writers on `wcv`.
(defstruct RWLock ((mx : :mutex) (rcv : :condvar) (wcv : :condvar) (readers : :fixnum) writer
                   (writers-waiting : :fixnum))
  final: #t print: (readers writer))

;; A lock that nobody holds.
(def (new-rwlock (name 'rwlock)) => RWLock
  (RWLock (make-mutex name) (make-condition-variable name) (make-condition-variable name) 0 #f 0))

(def (admits-readers? (rw : RWLock)) (and (not rw.writer) (fx= rw.writers-waiting 0)))
(def (admits-writer? (rw : RWLock)) (and (not rw.writer) (fx= rw.readers 0)))

(def (wake-and-unlock! (rw : RWLock))
  (cond ((admits-readers? rw) (condition-variable-broadcast! rw.rcv))
        ((admits-writer? rw) (condition-variable-signal! rw.wcv)))
  (mutex-unlock! rw.mx))

;; Waits until no writer has the lock or wants it, and takes it as a reader.
(def (rwlock-read-lock! (rw : RWLock))
  (mutex-lock! rw.mx)
  (await-condition rw.mx rw.rcv (admits-readers? rw))
  (set! rw.readers (fx+ rw.readers 1))
  (mutex-unlock! rw.mx))

;; Gives up one reader's hold on the lock.
(def (rwlock-read-unlock! (rw : RWLock))
  (when (fx= rw.readers 0) (raise-context-error rwlock-read-unlock! "no reader has the lock" rw))
  (mutex-lock! rw.mx)
  (set! rw.readers (fx- rw.readers 1))
  (wake-and-unlock! rw))

;; A writer that is interrupted by a raise must not keep the readers waiting.
(def (await-turn-to-write (rw : RWLock))
  (set! rw.writers-waiting (fx+ rw.writers-waiting 1))
  (with-failure-reported (lambda (raised)
                           (unless (eq? (mutex-state rw.mx) (current-thread)) (mutex-lock! rw.mx))
                           (set! rw.writers-waiting (fx- rw.writers-waiting 1))
                           (wake-and-unlock! rw))
    (await-condition rw.mx rw.wcv (admits-writer? rw)))
  (set! rw.writers-waiting (fx- rw.writers-waiting 1)))

;; Waits until nobody has the lock, and takes it as the writer.
(def (rwlock-write-lock! (rw : RWLock))
  (mutex-lock! rw.mx)
  (unless (and (admits-writer? rw) (admits-readers? rw)) (await-turn-to-write rw))
  (set! rw.writer (current-thread))
  (mutex-unlock! rw.mx))

;; Gives up the writer's hold on the lock.
(def (rwlock-write-unlock! (rw : RWLock))
  (unless rw.writer (raise-context-error rwlock-write-unlock! "no writer has the lock" rw))
  (mutex-lock! rw.mx)
  (set! rw.writer #f)
  (wake-and-unlock! rw))

;; Evaluates the body between two procedures on the lock. On a raise, the second precedes handlers.
(defrule (do-with-rwlock lock body before after)
  (let (rw lock)
    (before rw)
    (unwind-protect! body (after rw))))

;; Calls the thunk while it holds the lock as a reader.
(def (with-read-lock (rw : RWLock) (thunk : :procedure))
  (do-with-rwlock rw (thunk) rwlock-read-lock! rwlock-read-unlock!))

;; Calls the thunk while it holds the lock as the writer.
(def (with-write-lock (rw : RWLock) (thunk : :procedure))
  (do-with-rwlock rw (thunk) rwlock-write-lock! rwlock-write-unlock!))
