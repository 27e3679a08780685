;; The messages that wait for each thread.
prelude: :gerbil/core/base
(import ./scheduler ./thread-exceptions ./thread-records)
(export thread-send thread-receive thread-mailbox-next thread-mailbox-rewind
        thread-mailbox-extract-and-rewind)

;; The messages are the cdr of `head`, and end in the pair `tail`. `cursor` is the pair before the
;; message that was seen last, or #f.
(defstruct mailbox (head tail cursor waiters) final: #t)

;; These two need switches held.
(def (mailbox-of (t : :thread)) => mailbox
  (unless t.mailbox
    (let ((head (list #f)))
      (set! t.mailbox (make-mailbox head head #f (%make-waiters)))))
  (: t.mailbox mailbox))

(def (extract! (box : mailbox))
  (when box.cursor
    (when (eq? (cdr box.cursor) box.tail) (set! box.tail box.cursor))
    (set-cdr! box.cursor (cddr box.cursor))
    (set! box.cursor #f)))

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
    (let ((before (if box.cursor (cdr box.cursor) box.head)))
      (cond ((pair? (cdr before))
             (let ((message (cadr before)))
               (set! box.cursor before)
               (when removes? (extract! box))
               (%release-switches!)
               message))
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

(define-receiver thread-receive #t "thread-receive: timed out")
(define-receiver thread-mailbox-next #f "thread-mailbox-next: timed out")

(def (thread-mailbox-rewind) (%atomically (mailbox-cursor-set! (mailbox-of (current-thread)) #f)))
(def (thread-mailbox-extract-and-rewind) (%atomically (extract! (mailbox-of (current-thread)))))
