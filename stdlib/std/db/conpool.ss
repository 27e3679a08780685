;; A pool of connections that threads share. It ends a connection by its method `destroy`.
(import :std/error (only-in :gerbil/core/scheduler %deadline))
(export make-conpool conpool? conpool-get conpool-put conpool-release conpool-close)

;; Makes connections with `connect`, up to `most` of them.
;;
;; `room` is how many more connections may be made, or #f for any number.
(defstruct conpool (connect room idle lent closed? mutex changed) final: #t constructor: :init!)

(defmethod {:init! conpool}
  (lambda (self (connect : :procedure) (most :? :fixnum := #f))
    (struct-instance-init! self connect most [] (make-hash-table-eq) #f (make-mutex 'conpool)
                           (make-condition-variable 'conpool))))

(def (changing (pool : conpool) change)
  (with-lock pool.mutex
    (lambda ()
      (condition-variable-broadcast! pool.changed)
      (change))))

(def (add-room! (pool : conpool) count)
  (when pool.room (set! pool.room (+ pool.room count))))

(def (lend! (pool : conpool) connection)
  (hash-put! pool.lent connection #t)
  connection)

(def (raise-closed pool) (raise-context-error conpool-get "the pool is closed" pool))

;; Other threads go on while this one connects.
(def (connect! (pool : conpool))
  (def connection #f)
  (try (set! connection (pool.connect))
       (finally (unless connection (changing pool (cut add-room! pool 1)))))
  (unless (changing pool (lambda () (and (not pool.closed?) (lend! pool connection))))
    {destroy connection}
    (raise-closed pool))
  connection)

;; An idle connection or a new one. If the pool is full it waits, and may raise a Timeout.
(def (conpool-get (pool : conpool) (timeout #f))
  (def deadline (and timeout (seconds->time (%deadline timeout))))
  (let retry ()
    (mutex-lock! pool.mutex)
    (cond (pool.closed? (mutex-unlock! pool.mutex) (raise-closed pool))
          ((pair? pool.idle)
           (let (connection (lend! pool (car pool.idle)))
             (set! pool.idle (cdr pool.idle))
             (mutex-unlock! pool.mutex)
             connection))
          ((or (not pool.room) (positive? pool.room))
           (add-room! pool -1)
           (mutex-unlock! pool.mutex)
           (connect! pool))
          ((mutex-unlock! pool.mutex pool.changed deadline) (retry))
          (else (raise-timeout conpool-get "no connection became free" pool)))))

;; Whether the pool had lent it. A closed pool has ended them all.
(def (take-back! (pool : conpool) connection)
  (cond ((hash-key? pool.lent connection) (hash-remove! pool.lent connection) #t)
        (pool.closed? #f)
        (else (raise-context-error conpool "the pool has not lent this connection" connection))))

;; Gives a connection back.
(def (conpool-put (pool : conpool) connection)
  (changing pool
            (lambda ()
              (when (take-back! pool connection) (set! pool.idle (cons connection pool.idle))))))

;; Ends a connection that is of no more use, which makes room for a new one.
(def (conpool-release (pool : conpool) connection)
  (when (changing pool (cut take-back! pool connection))
    (try {destroy connection}
         (finally (changing pool (cut add-room! pool 1))))))

(def (destroy-all connections)
  (unless (null? connections)
    (try {destroy (car connections)} (finally (destroy-all (cdr connections))))))

;; Ends every connection, lent or not.
(def (conpool-close (pool : conpool))
  (destroy-all (changing pool
                         (lambda ()
                           (let (all (append pool.idle (hash-keys pool.lent)))
                             (set! pool.closed? #t)
                             (set! pool.idle [])
                             (hash-clear! pool.lent)
                             all)))))
