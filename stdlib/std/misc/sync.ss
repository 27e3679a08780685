;; A hash table behind a mutex.
(export (rename: new-sync-hash make-sync-hash) sync-hash? sync-hash-get sync-hash-ref sync-hash-key?
        sync-hash-put! sync-hash-remove! sync-hash-do)

(defstruct sync-hash (table mutex) final: #t print: ())

;; Puts the table behind a mutex.
(def (new-sync-hash (table :~ hash-table?)) => sync-hash (sync-hash table (make-mutex 'sync-hash)))

;; Gives `use` the table, which no other thread has meanwhile.
(def (sync-hash-do (shared : sync-hash) (use : :procedure))
  (with-lock shared.mutex (cut use shared.table)))

;; The value of a key, or #f.
(def (sync-hash-get (shared : sync-hash) key) (sync-hash-do shared (cut hash-get <> key)))

;; The value of a key, or else the default.
(def (sync-hash-ref (shared : sync-hash) key default)
  (sync-hash-do shared (cut hash-ref <> key default)))

;; Whether the table has the key.
(def (sync-hash-key? (shared : sync-hash) key) (sync-hash-do shared (cut hash-key? <> key)))

;; Sets the value of a key.
(def (sync-hash-put! (shared : sync-hash) key value)
  (sync-hash-do shared (cut hash-put! <> key value)))

;; Removes the entry of a key, if there is one.
(def (sync-hash-remove! (shared : sync-hash) key) (sync-hash-do shared (cut hash-remove! <> key)))
