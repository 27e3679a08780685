;; The interface to SQL databases. A driver extends `connection` with the methods prepare and close,
;; and `statement` with bind, clear, reset, exec, finalize, columns, query-start, query-fetch, which
;; gives `iter-end` after the last row, query-row and query-fini.
(import :std/error :std/iter/protocol)
(export (struct-out connection statement SQLError) connection:::init! statement:::init!
        raise-sql-error sql-error? sql-connect sql-close sql-prepare sql-bind sql-clear sql-reset
        sql-reset/clear sql-finalize sql-eval sql-eval-query sql-exec sql-query in-sql-query
        sql-columns sql-txn-begin sql-txn-commit sql-txn-abort)

;; `e` is the driver's own handle, and #f after the end.
(defstruct connection (e) constructor: :init!)
(defstruct statement (e) constructor: :init!)

(defmethod {:init! connection} (lambda (self handle) (set! self.e handle)))
(defmethod {:init! statement} (lambda (self handle) (set! self.e handle)))

(deferror-class SQLError () sql-error?)

;; Raises an `SQLError`. `here` is not evaluated.
(defraise/context (raise-sql-error here message irritant ...)
  (SQLError message irritants: [irritant ...]))

(def (open-connection (self : connection))
  (if self.e self (raise-context-error sql "the connection is closed" self)))

(def (live (self : statement))
  (if self.e self (raise-context-error sql "the statement is finalized" self)))

;; Applies a driver's procedure, such as `sqlite-open`, and gives the connection.
(def (sql-connect (connect : :procedure) . arguments) (apply connect arguments))

;; Closes a connection, unless it is closed.
(def (sql-close (self : connection))
  (when self.e (try {close self} (finally (set! self.e #f))))
  (void))

;; Frees a statement.
(def (sql-finalize (self : statement))
  (when self.e (try {finalize self} (finally (set! self.e #f))))
  (void))

(defmethod {destroy connection} sql-close)
(defmethod {destroy statement} sql-finalize)

;; A statement for the text.
(def (sql-prepare (self : connection) (text : :string)) {prepare (open-connection self) text})

;; Gives the statement's parameters their values. The values never become part of the statement's
;; text.
(def (sql-bind (self : statement) . values) (apply call-method (live self) 'bind values) (void))

;; Forgets the values of its parameters.
(def (sql-clear (self : statement)) {clear (live self)} (void))

;; Makes it ready to run again.
(def (sql-reset (self : statement)) {reset (live self)} (void))
;; Makes it ready to run again, and forgets the values of its parameters.
(def (sql-reset/clear (self : statement)) (sql-reset self) (sql-clear self))

;; Runs a statement that gives no rows.
(def (sql-exec (self : statement)) {exec (live self)} (void))

;; The names of its columns.
(def (sql-columns (self : statement)) {columns (live self)})

(def (next-row self)
  (if (iter-end? {query-fetch (live self)}) iter-end {query-row self}))

(def (end-query (self : statement)) (when self.e {query-fini self}))

;; Runs a statement, and iterates over its rows. A row is the value of its only column, or else a
;; vector.
(def (in-sql-query (self : statement))
  {query-start (live self)}
  (make-iterator self (lambda (_) (next-row self)) (lambda (_) (end-query self))))

(defmethod {:iter statement} in-sql-query)

;; Runs a statement, and gives the list of its rows.
(def (sql-query (self : statement))
  {query-start (live self)}
  (try (let loop ((rows []))
         (let (row (next-row self))
           (if (iter-end? row) (reverse! rows) (loop (cons row rows)))))
       (finally (end-query self))))

(def (run-once run connection text values)
  (let (statement (sql-prepare connection text))
    (try (apply sql-bind statement values)
         (run statement)
         (finally (sql-finalize statement)))))

;; Prepares, binds and runs a statement that gives no rows.
(def (sql-eval (self : connection) (text : :string) . values) (run-once sql-exec self text values))

;; Prepares, binds and runs a statement, and gives the list of its rows.
(def (sql-eval-query (self : connection) (text : :string) . values)
  (run-once sql-query self text values))

;; Starts a transaction.
(def (sql-txn-begin (self : connection)) (sql-eval self "BEGIN"))
;; Ends a transaction, and keeps its changes.
(def (sql-txn-commit (self : connection)) (sql-eval self "COMMIT"))
;; Ends a transaction, and undoes its changes.
(def (sql-txn-abort (self : connection)) (sql-eval self "ROLLBACK"))
