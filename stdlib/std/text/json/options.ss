;; The parameters of reading and writing JSON.
;; For the library's own use.
(export #t (rename: read-json-key-as-symbol? json-symbolic-keys)
        (rename: write-json-sort-keys? json-sort-keys))

;; Whether keys are read as symbols, and not as strings.
(def read-json-key-as-symbol? (make-parameter #f))

;; Whether objects are read as association lists, and not as hash tables.
(def read-json-object-as-walist? (make-parameter #f))

;; Whether arrays are read as vectors, and not as lists.
(def read-json-array-as-vector? (make-parameter #f))

;; Whether the members of an object are written in the order of their keys.
(def write-json-sort-keys? (make-parameter #f))

;; The most bytes, or characters, that the text of one value may have.
(def read-json-max-size (make-parameter (* 256 1024 1024)))

;; As in Gerbil, nothing reads it.
(def json-list-wrapper (make-parameter identity))
