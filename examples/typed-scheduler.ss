;;; Cooperative tasks on a simulated clock, as an effect, with channels, futures, timeouts and
;;; semaphores built on it, and two simulations that use them.
;;; A procedure's type says whether it may give up the processor, write to the log, or fail.
(import :std/types :std/format :std/iter :std/sort)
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

(sig all-of (forall (a) (-> (list-of (Future a)) (list-of a) ! Fail Tasks)))
(def (all-of futures) (for/collect (wait futures) (wait)))

;;; Timeouts

;; Gives the value of the task that ends first. The others go on, and their values are lost.
(sig race (forall (a) (-> (list-of (Task a)) a ! Tasks)))
(def (race tasks)
  (sig results (Queue a))
  (def results (new-queue))
  (sig watchers (Queue (-> a void)))
  (def watchers (new-queue))
  (for (task tasks)
    (fork "racer" (lambda ()
                    (let (x (task))
                      (cases (dequeue! watchers)
                        ((Some wake) (wake x))
                        ((None) (enqueue! results x)))))))
  (cases (dequeue! results)
    ((Some x) x)
    ((None) (suspend (lambda (wake) (enqueue! watchers wake))))))

(sig within (forall (a) (-> integer (Task a) (Option a) ! Tasks)))
(def (within limit task) (race [(lambda () (Some (task))) (lambda () (sleep limit) (None))]))

;;; Semaphores. A permit is linear, so it cannot be forgotten, or given back twice.

(define-type Semaphore (record free: (box integer) waiting: (Queue (-> void void))))
(define-data Permit (Held Semaphore))

(def (enough? n) (> n 0))

(sig new-semaphore (-> (where integer enough?) Semaphore))
(def (new-semaphore permits) (record free: (box permits) waiting: (new-queue)))

(sig acquire (-> Semaphore (linear Permit) ! Tasks))
(def (acquire semaphore)
  (let (free (row-select semaphore free:))
    (if (> (unbox free) 0)
      (set-box! free (- (unbox free) 1))
      (suspend (lambda (wake) (enqueue! (row-select semaphore waiting:) wake))))
    (Held semaphore)))

(sig release (-> (linear Permit) void))
(def (release permit)
  (cases permit
    ((Held semaphore)
     (cases (dequeue! (row-select semaphore waiting:))
       ((Some wake) (wake (void)))
       ((None) (let (free (row-select semaphore free:)) (set-box! free (+ (unbox free) 1))))))))

;;; Chance and measurements, as effects, so that a simulation can be run again with other handlers

(define-effect Dice (roll (-> integer integer integer)))
(define-effect Meter (measure (-> symbol integer void)))

(sig seeded (forall (a e) (-> integer (handler Dice a a ! & e))))
(def (seeded seed)
  (sig state integer)
  (def state seed)
  (handler Dice
    ((roll low high) k
     (set! state (modulo (* state 48271) 2147483647))
     (k (+ low (modulo state (+ (- high low) 1)))))))

(define-type Readings (table-of symbol (list-of integer)))

(sig recording (forall (a e) (-> Readings (handler Meter a a ! & e))))
(def (recording readings)
  (handler Meter ((measure name x) k (hash-update! readings name (cut cons x <>) []) (k (void)))))

(sig summary (-> (list-of integer) (record count: fixnum median: integer most: integer)))
(def (summary values)
  (let (sorted (list->vector (sort values <)))
    (record count: (vector-length sorted)
            median: (vector-ref sorted (quotient (vector-length sorted) 2))
            most: (apply max 0 values))))

(sig report (-> Readings void))
(def (report readings)
  (for (name (sort (hash-keys readings)
                   (lambda (a b) (string<? (symbol->string a) (symbol->string b)))))
    (let (all (summary (hash-ref readings name)))
      (printf "  ~a: ~a times, median ~a, at most ~a\n"
              name (row-select all count:) (row-select all median:) (row-select all most:)))))

;;; A ferry port, where lorries wait for a ramp and then for one of the inspectors

(define-type Port (record ramps: Semaphore inspectors: Semaphore))

(sig occupy (-> Semaphore symbol integer void ! Meter Tasks))
(def (occupy semaphore queue minutes)
  (let* ((arrival (now))
         (permit (acquire semaphore)))
    (measure queue (- (now) arrival))
    (sleep minutes)
    (release permit)))

;; Gives the minutes from its arrival to its departure.
(sig lorry (-> Port integer ! Dice Meter Tasks))
(def (lorry port)
  (sleep (roll 0 120))
  (let (arrival (now))
    (occupy (row-select port ramps:) 'wait-for-ramp (roll 2 6))
    (when (= (roll 1 3) 1)
      (occupy (row-select port inspectors:) 'wait-for-inspector (roll 10 25)))
    (- (now) arrival)))

(sig harbour (-> Port Readings (Task void)))
(def (harbour port readings)
  (lambda ()
    (def lorries
      (for/collect (number (in-range 1 61))
        (future "lorry" (lambda ()
                          (handle (recording readings)
                            (handle (seeded (* number 7919)) (lorry port)))))))
    (say (cases (within 150 (lambda () (attempt (lambda () (all-of lorries)))))
           ((None) "the ferry leaves some lorries behind")
           ((Some outcome)
            (cases outcome
              ((done: minutes) (format "all aboard, the slowest after ~a" (apply max 0 minutes)))
              ((failed: why) why)))))))

(sig try-staffing (-> integer integer void))
(def (try-staffing ramps inspectors)
  (sig readings Readings)
  (def readings (make-hash-table))
  (when (and (enough? ramps) (enough? inspectors))
    (printf "with ~a ramp(s) and ~a inspector(s)\n" ramps inspectors)
    (schedule (harbour (record ramps: (new-semaphore ramps) inspectors: (new-semaphore inspectors))
                       readings))
    (report readings)))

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
(def (main)
  (displayln "still waiting: " (string-join (schedule bakery) ", "))
  (try-staffing 1 1)
  (try-staffing 3 4))
