;; First-in, first-out queues.
(import :std/iter/protocol ./empty)
(export Queue Queue? make-Queue Queue-length queue-empty? non-empty-queue? enqueue! enqueue-front!
        dequeue! queue-peek queue->list in-queue)

;; A first-in, first-out queue.
;;
;; `back` is the last pair of `front`, or #f.
(defstruct Queue (front back length) final: #t constructor: :init!)

(defmethod {:init! Queue} (lambda (self) (struct-instance-init! self '() #f 0)))

;; Whether it has no items.
(def (queue-empty? (q : Queue)) => :boolean (null? q.front))
;; Whether it has any items.
(def (non-empty-queue? (q : Queue)) => :boolean (pair? q.front))

;; Adds an item at the back.
(def (enqueue! (q : Queue) item) => :void
  (let ((pair (list item)) (back q.back))
    (if back (set-cdr! back pair) (set! q.front pair))
    (set! q.back pair)
    (set! q.length (fx+ q.length 1))))

;; Adds an item at the front.
(def (enqueue-front! (q : Queue) item) => :void
  (set! q.front (cons item q.front))
  (unless q.back (set! q.back q.front))
  (set! q.length (fx+ q.length 1)))

;; Takes the first item. If there is none, it gives the default, or raises.
(def (dequeue! (q : Queue) (default absent-obj))
  (match q.front
    ([item . rest]
     (set! q.front rest)
     (when (null? rest) (set! q.back #f))
     (set! q.length (fx- q.length 1))
     item)
    (else (default-if-empty dequeue! q default))))

;; The first item. If there is none, it gives the default, or raises.
(def (queue-peek (q : Queue) (default absent-obj))
  (match q.front
    ([item . _] item)
    (else (default-if-empty queue-peek q default))))

;; A new list of its items, from the front on.
(def (queue->list (q : Queue)) => :list (list-copy q.front))

;; Leaves the elements in the queue, whereas a loop over the queue itself takes them out.
(def (in-queue (q : Queue)) (in-list q.front))

(defmethod {:iter Queue}
  (lambda (self) (make-iterator self (lambda (it) (dequeue! self iter-end)))))
