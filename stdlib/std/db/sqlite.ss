;; The driver of :std/db/dbi for SQLite.
(require jird-sqlite)
(import (only-in :jird/gerbil %sqlite-open %sqlite-prepare %sqlite-bind %sqlite-clear %sqlite-step
                 %sqlite-reset %sqlite-row %sqlite-columns)
        :std/error (only-in :std/iter/protocol iter-end) ./dbi)
(export sqlite-open SQLITE_OPEN_READONLY SQLITE_OPEN_READWRITE SQLITE_OPEN_CREATE SQLITE_OPEN_URI)

(def SQLITE_OPEN_READONLY 1)
(def SQLITE_OPEN_READWRITE 2)
(def SQLITE_OPEN_CREATE 4)
(def SQLITE_OPEN_URI 64)

(defstruct (sqlite-connection connection) () final: #t)
(defstruct (sqlite-statement statement) (connection text querying?) final: #t constructor: :init!)

(defmethod {:init! sqlite-statement}
  (lambda (self handle connection text) (struct-instance-init! self handle connection text #f)))

(def (checked result subject)
  (if (string? result) (raise-sql-error sqlite result subject) result))

;; A connection to the database in a file, or in ":memory:".
(def (sqlite-open (file : :string)
                  (flags : :fixnum := (fxior SQLITE_OPEN_READWRITE SQLITE_OPEN_CREATE)))
  (let* ((is-uri? (and (any-bits-set? SQLITE_OPEN_URI flags) (string-prefix? "file:" file)))
         (name (if (or is-uri? (member file '("" ":memory:"))) file (path-expand file))))
    (sqlite-connection (checked (%sqlite-open name flags) file))))

(defmethod {close sqlite-connection} (lambda (self) (foreign-release! self.e)))

(defmethod {prepare sqlite-connection}
  (lambda (self text) (sqlite-statement (checked (%sqlite-prepare self.e text) text) self text)))

(def (handle (self : sqlite-statement))
  (if (connection-e self.connection)
    self.e
    (raise-context-error sqlite "the connection is closed" self.text)))

(def (step (self : sqlite-statement)) (checked (%sqlite-step (handle self)) self.text))

(def (reset (self : sqlite-statement))
  (set! self.querying? #f)
  (checked (%sqlite-reset (handle self)) self.text))

(def (as-sql value)
  (if (and (rational? value) (not (integer? value))) (inexact value) value))

(defmethod {bind sqlite-statement}
  (lambda (self . values)
    (set! self.querying? #f)
    (checked (%sqlite-bind (handle self) (map as-sql values)) self.text)))

(defmethod {clear sqlite-statement}
  (lambda (self)
    (set! self.querying? #f)
    (%sqlite-clear (handle self))))

(defmethod {reset sqlite-statement} reset)
(defmethod {finalize sqlite-statement} (lambda (self) (foreign-release! self.e)))
(defmethod {columns sqlite-statement} (lambda (self) (%sqlite-columns (handle self))))
(defmethod {exec sqlite-statement} (lambda (self) (reset self) (step self) (reset self)))
(defmethod {query-start sqlite-statement} (lambda (self) (reset self) (set! self.querying? #t)))
(defmethod {query-row sqlite-statement} (lambda (self) (%sqlite-row (handle self))))

;; One more step after the last would run the statement again.
(defmethod {query-fetch sqlite-statement}
  (lambda (self)
    (set! self.querying? (and self.querying? (step self)))
    (if self.querying? (void) iter-end)))

(defmethod {query-fini sqlite-statement}
  (lambda (self) (when (connection-e self.connection) (reset self))))
