;; The messages that wait for each thread.
prelude: :gerbil/core/base
(import ./scheduler ./thread-exceptions ./thread-records)
(export thread-send thread-receive thread-mailbox-next thread-mailbox-rewind
        thread-mailbox-extract-and-rewind %mailbox-extract)

;; The messages are the cdr of `head`, and end in the pair `tail`. The next to be seen follows the
;; pair `cursor`. If that has a message to extract, `before` is the pair before it, and else #f.
(defstruct mailbox (head tail cursor before waiters) final: #t)

;; These three need switches held.
(def (mailbox-of (t : :thread)) => mailbox
  (unless t.mailbox
    (let ((head (list #f)))
      (set! t.mailbox (make-mailbox head head head #f (%make-waiters)))))
  (: t.mailbox mailbox))

(def (extract! (box : mailbox))
  (when box.before
    (when (eq? box.cursor box.tail) (set! box.tail box.before))
    (set-cdr! box.before (cdr box.cursor))
    (set! box.cursor box.before)
    (set! box.before #f)))

(def (rewind! (box : mailbox) extracts?)
  (when extracts? (extract! box))
  (set! box.cursor box.head)
  (set! box.before #f))

;; Puts a message in the mailbox of a thread.
(def (thread-send (t : :thread) message)
  (%atomically
   (unless (%has-ended? t)
     (using (box (mailbox-of t) : mailbox)
       (set-cdr! box.tail (list message))
       (set! box.tail (cdr box.tail))
       (%wake-all box.waiters)))))

(def (next-message deadline removes? default)
  (%hold-switches!)
  (using (box (mailbox-of (current-thread)) : mailbox)
    (let ((rest (cdr box.cursor)))
      (cond ((pair? rest)
             (set! box.before box.cursor)
             (set! box.cursor rest)
             (when removes? (rewind! box #t))
             (%release-switches!)
             (car rest))
            ((%wait-in box.waiters deadline #f) (next-message deadline removes? default))
            (else default)))))

(def no-message (list #f))

(defrule (define-receiver name removes? complaint)
  (def name
    (case-lambda
      (() (next-message +inf.0 removes? #f))
      ((timeout)
       (let ((message (next-message (%deadline timeout) removes? no-message)))
         (if (eq? message no-message)
             (%raise-for-thread 'mailbox-timeout complaint name timeout)
             message)))
      ((timeout default) (next-message (%deadline timeout) removes? default)))))

;; Takes the next message of this thread. After the timeout it gives the default, or raises.
(define-receiver thread-receive #t "thread-receive: timed out")

;; As `thread-receive`, but leaves the message, and moves a cursor past it.
(define-receiver thread-mailbox-next #f "thread-mailbox-next: timed out")

;; Moves the cursor back to the first message.
(def (thread-mailbox-rewind) (%atomically (rewind! (mailbox-of (current-thread)) #f)))

;; Removes the message that was seen last, and moves the cursor back to the first.
(def (thread-mailbox-extract-and-rewind) (%atomically (rewind! (mailbox-of (current-thread)) #t)))
(def (%mailbox-extract) (%atomically (extract! (mailbox-of (current-thread)))))
