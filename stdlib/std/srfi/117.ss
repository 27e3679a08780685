;; SRFI 117: queues whose lists are open to view. They are those of :std/struct/queue.
(import :std/struct/queue (only-in ./1 unfold-right))
(export #t (rename: Queue? list-queue?) (rename: queue-empty? list-queue-empty?)
        (rename: enqueue-front! list-queue-add-front!) (rename: enqueue! list-queue-add-back!)
        (rename: list-queue-append list-queue-append!))

;; The queue takes over the pairs of the list.
(def (list-queue-set-list! (q : Queue) (items : :list) (end (and (pair? items) (last-pair items))))
  (set! q.front items)
  (set! q.back (and (pair? items) end))
  (set! q.length (length items)))

;; A queue that takes over the pairs of the list.
(def (make-list-queue items . end)
  (let (q (make-Queue))
    (apply list-queue-set-list! q items end)
    q))

;; A queue of its arguments.
(def (list-queue . items) (make-list-queue items))
;; A new queue with the same elements.
(def (list-queue-copy (q : Queue)) (make-list-queue (queue->list q)))

;; Puts the items of successive seeds, until one passes `stop?`, at the front of a queue.
(def (list-queue-unfold (stop? : :procedure) (item-of : :procedure) (successor : :procedure) seed
                        (q (make-Queue)))
  (for-each (cut enqueue-front! q <>) (unfold-right stop? item-of successor seed))
  q)

;; As `list-queue-unfold`, with the items at the back and in reverse order.
(def (list-queue-unfold-right (stop? : :procedure) (item-of : :procedure) (successor : :procedure)
                              seed (q (make-Queue)))
  (for-each (cut enqueue! q <>) (unfold-right stop? item-of successor seed))
  q)

;; The queue's own list, and no copy.
(def (list-queue-list (q : Queue)) q.front)

;; Two results: its first pair, and its last.
(def (list-queue-first-last (q : Queue)) (values q.front (or q.back '())))
;; Its first element.
(def (list-queue-front (q : Queue)) (queue-peek q))
;; Its last element.
(def (list-queue-back (q : Queue)) (if q.back (car q.back) (queue-peek q)))
;; Takes its first element.
(def (list-queue-remove-front! (q : Queue)) (dequeue! q))

;; Takes its last element, in a time that grows with its length.
(def (list-queue-remove-back! (q : Queue))
  (begin0 (list-queue-back q) (list-queue-set-list! q (drop-right! q.front 1))))

;; Empties it, and gives its list.
(def (list-queue-remove-all! (q : Queue)) (begin0 q.front (list-queue-set-list! q '())))

;; A new queue with the elements of a list of queues.
(def (list-queue-concatenate (queues : :list))
  (make-list-queue (concatenate (map queue->list queues))))

;; A new queue with the elements of the queues.
(def (list-queue-append . queues) (list-queue-concatenate queues))
;; A new queue of what `f` gives for the elements.
(def (list-queue-map (f : :procedure) (q : Queue)) (make-list-queue (map f q.front)))
;; Replaces each element by what `f` gives for it.
(def (list-queue-map! (f : :procedure) (q : Queue)) (list-queue-set-list! q (map f q.front)))
;; Calls `visit` on each element, from the front on.
(def (list-queue-for-each (visit : :procedure) (q : Queue)) (for-each visit q.front))
