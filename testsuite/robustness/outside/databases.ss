;;; Rows for :std/db.
(import (group-in :std/db conpool dbi sqlite) :std/iter ../guarded-calls)
(export rows)

(def (database)
  (let (db (owned (sqlite-open ":memory:")))
    (sql-eval db "CREATE TABLE t (a, b)")
    db))

(def (in-transaction)
  (let (db (database))
    (sql-txn-begin db)
    db))

(def (closed db) (sql-close db) db)

(def (prepared (db (database))) (owned (sql-prepare db "SELECT ?, ? UNION SELECT 1, 2")))
(def (inserting) (owned (sql-prepare (database) "INSERT INTO t VALUES (1, 2)")))

(def (half-read)
  (let (statement (prepared))
    (iter-next! (in-sql-query statement))
    statement))

(def (finalized)
  (let (statement (half-read))
    (sql-finalize statement)
    statement))

(def (orphaned)
  (let* ((db (database)) (statement (prepared db)))
    (iter-next! (in-sql-query statement))
    (sql-close db)
    statement))

;; Its handle is that of another kind of object.
(def (confused object other)
  (slot-set! object 'e (slot-ref other 'e))
  object)

(def (pool) (make-conpool database 1))

(def (lending)
  (let (p (make-conpool (lambda () (force lent)) 1))
    (conpool-get p)
    p))
(def lent (delay (sqlite-open ":memory:")))

(def rows
  (rows-of ((database) (closed (database)) (in-transaction) (prepared) (half-read) (finalized)
            (orphaned) (confused (prepared) (database)) (confused (database) (prepared)) (pool))
    (sqlite-open ,":memory:" ,SQLITE_OPEN_READWRITE)
    (sql-connect sqlite-open ,":memory:")
    (sql-close (database))
    (sql-prepare (database) ,"SELECT 1")
    (sql-bind (prepared) ,1 ,"a")
    (sql-clear (half-read))
    (sql-reset (half-read))
    (sql-reset/clear (half-read))
    (sql-finalize (half-read))
    (sql-exec (inserting))
    (sql-query (prepared))
    (in-sql-query (prepared))
    (sql-columns (prepared))
    (sql-eval (database) ,"INSERT INTO t VALUES (?, ?)" ,1.5 ,(u8vector 1))
    (sql-eval-query (database) ,"SELECT ?, ?" ,1 ,"a")
    (sql-txn-begin (database))
    (sql-txn-commit (in-transaction))
    (sql-txn-abort (in-transaction))
    (conpool-get (or (pool) (lending)) ,1)
    (conpool-put (lending) ,(force lent))
    (conpool-release (lending) ,(force lent))
    (conpool-close (lending))))
