;; The type of hash tables, under Gerbil's name. It is the class `:table`, and no interface.
(export HashTable make-HashTable try-HashTable
        (rename: hash-table? HashTable?) (rename: hash-table? is-HashTable?))

(defalias HashTable :table)

;; The table itself.
(def (make-HashTable (table : :table)) table)
;; The value if it is a hash table, and else #f.
(def (try-HashTable value) (and (hash-table? value) value))
