;; The type of hash tables, under Gerbil's name. It is the class `:table`, and no interface.
(export HashTable make-HashTable try-HashTable
        (rename: hash-table? HashTable?) (rename: hash-table? is-HashTable?))

(defalias HashTable :table)

(def (make-HashTable (table : :table)) table)
(def (try-HashTable value) (and (hash-table? value) value))
