;;; Cooperative tasks on a simulated clock, as an effect, with channels and futures built on it.
;;; A procedure's type says whether it may give up the processor, write to the log, or fail.
(import :std/types :std/format :std/sort)
(export main)

;;; A priority queue: a skew heap

(define-typeclass (Ordered a) (before? (-> a a boolean)))
(define-data (Heap a) (Bare) (Fork a (Heap a) (Heap a)))

(sig meld (forall (a) (=> (Ordered a) (-> (Heap a) (Heap a) (Heap a)))))
(def (meld one other)
  (cases one
    ((Bare) other)
    ((Fork x left right)
     (cases other
       ((Bare) one)
       ((Fork y _ _) (if (before? y x) (meld other one) (Fork x (meld right other) left)))))))

;;; A first-in, first-out queue

(define-type (Queue a) (record front: (box (list-of a)) back: (box (list-of a))))

(sig new-queue (forall (a) (-> (Queue a))))
(def (new-queue) (record front: (box []) back: (box [])))

(sig enqueue! (forall (a) (-> (Queue a) a void)))
(def (enqueue! queue x)
  (let (back (row-select queue back:)) (set-box! back (cons x (unbox back)))))

(define-data (Option a) (None) (Some a))

(sig dequeue! (forall (a) (-> (Queue a) (Option a))))
(def (dequeue! queue)
  (let ((front (row-select queue front:)) (back (row-select queue back:)))
    (when (null? (unbox front))
      (set-box! front (reverse (unbox back)))
      (set-box! back []))
    (match (unbox front)
      ([x . more] (set-box! front more) (Some x))
      (_ (None)))))

;;; The scheduler

(define-effect Log (say (-> string void)))

;; `suspend` stops the task, and gives its argument the procedure that wakes it with a value.
(define-effect Tasks
  (now (-> integer))
  (sleep (-> integer void))
  (fork (-> string (-> void ! Log Tasks) void))
  (suspend (forall (a) (-> (-> (-> a void) void) a))))

(define-type (Task a) (-> a ! Log Tasks))

;; The ticket keeps the events of one instant in order.
(define-type Event (record time: integer ticket: integer action: (-> void)))

(define-instance (Ordered Event)
  (def (before? a b)
    (if (= (row-select a time:) (row-select b time:))
      (< (row-select a ticket:) (row-select b ticket:))
      (< (row-select a time:) (row-select b time:)))))

;; Runs until nothing can happen, and gives the names of the tasks that are still waiting.
(sig schedule (-> (Task void) (list-of string)))
(def (schedule first-task)
  (sig events (Heap Event))
  (def events (Bare))
  (sig clock integer)
  (def clock 0)
  (sig tickets integer)
  (def tickets 0)
  (sig living (table-of integer string))
  (def living (make-hash-table))

  (sig ticket! (-> integer))
  (def (ticket!) (set! tickets (+ tickets 1)) tickets)

  (sig after! (-> integer (-> void) void))
  (def (after! delay action)
    (let (event (record time: (+ clock delay) ticket: (ticket!) action: action))
      (set! events (meld events (Fork event (Bare) (Bare))))))

  (sig start! (-> string (Task void) void))
  (def (start! name task)
    (def id (ticket!))
    (hash-put! living id name)
    (after! 0 (lambda ()
                (handle (handler Tasks
                          ((now) k (k clock))
                          ((sleep delay) k (after! delay (lambda () (k (void)))))
                          ((fork name child) k (start! name child) (k (void)))
                          ((suspend park) k (park (lambda (x) (after! 0 (lambda () (k x))))))
                          (return _ (hash-remove! living id)))
                  (handle (handler Log
                            ((say text) k (printf "~a ~a: ~a\n" (now) name text) (k (void))))
                    (task))))))

  (start! "main" first-task)
  (let loop ()
    (cases events
      ((Bare) (sort (hash-values living) string<?))
      ((Fork event left right)
       (set! events (meld left right))
       (set! clock (row-select event time:))
       ((row-select event action:))
       (loop)))))

;;; Channels, on which a sender waits for a receiver

(define-type (Channel a)
  (record senders: (Queue (pair a (-> void void))) receivers: (Queue (-> a void))))

(sig new-channel (forall (a) (-> (Channel a))))
(def (new-channel) (record senders: (new-queue) receivers: (new-queue)))

(sig send (forall (a) (-> (Channel a) a void ! Tasks)))
(def (send channel x)
  (cases (dequeue! (row-select channel receivers:))
    ((Some wake) (wake x))
    ((None) (suspend (lambda (wake) (enqueue! (row-select channel senders:) (cons x wake)))))))

(sig take-from (forall (a) (-> (Channel a) a ! Tasks)))
(def (take-from channel)
  (cases (dequeue! (row-select channel senders:))
    ((Some sender) ((cdr sender) (void)) (car sender))
    ((None) (suspend (lambda (wake) (enqueue! (row-select channel receivers:) wake))))))

;;; Futures, whose failure is passed to whoever waits

(define-effect Fail (fail (-> string never)))
(define-type (Outcome a) (variant done: a failed: string))

(sig attempt (forall (a e) (-> (-> a ! Fail & e) (Outcome a) ! & e)))
(def (attempt body)
  (handle (handler Fail ((fail why) k (variant failed: why)) (return x (variant done: x)))
    (body)))

;; A future is the procedure that waits for it.
(define-type (Future a) (-> a ! Fail Tasks))

(sig future (forall (a) (-> string (-> a ! Fail Log Tasks) (Future a) ! Tasks)))
(def (future name body)
  (sig outcome (Maybe (Outcome a)))
  (def outcome #f)
  (sig waiting (list-of (-> (Outcome a) void)))
  (def waiting [])
  (sig wait (-> (Outcome a) ! Tasks))
  (def (wait) (or outcome (suspend (lambda (wake) (set! waiting (cons wake waiting))))))
  (fork name (lambda ()
               (let (result (attempt body))
                 (set! outcome result)
                 (for-each (lambda (wake) (wake result)) (reverse waiting)))))
  (lambda () (cases (wait) ((done: x) x) ((failed: why) (fail why)))))

;;; A bakery with two ovens

(define-type Order (record item: string minutes: integer reply: (Channel integer)))

(sig oven (-> (Channel Order) void ! Log Tasks))
(def (oven orders)
  (let (order (take-from orders))
    (say (format "baking ~a" (row-select order item:)))
    (sleep (row-select order minutes:))
    (send (row-select order reply:) (now))
    (oven orders)))

(sig menu (list-of (pair string integer)))
(def menu '(("bread" . 40) ("buns" . 15) ("pie" . 30)))

;; Gives the minutes that it took.
(sig buy (-> (Channel Order) string integer ! Fail Log Tasks))
(def (buy orders item)
  (let ((entry (or (assoc item menu) (fail (format "there is no ~a" item))))
        (reply (the (Channel integer) (new-channel)))
        (start (now)))
    (send orders (record item: item minutes: (cdr entry) reply: reply))
    (- (take-from reply) start)))

(sig bakery (Task void))
(def (bakery)
  (sig orders (Channel Order))
  (def orders (new-channel))
  (for-each (lambda (name) (fork name (lambda () (oven orders)))) ["left oven" "right oven"])
  (let* ((items ["bread" "buns" "soup" "pie"])
         (purchases (map (lambda (item) (future "customer" (lambda () (buy orders item)))) items)))
    (for-each (lambda (item purchase)
                (say (cases (attempt purchase)
                       ((done: minutes) (format "~a took ~a minutes" item minutes))
                       ((failed: why) why))))
              items
              purchases)))

(sig main (-> void))
(def (main) (displayln "still waiting: " (string-join (schedule bakery) ", ")))
