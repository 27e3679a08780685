;; The optional libraries that the program can use, for `cond-expand` and as values.
(export config-enable-zlib config-enable-sqlite)

(cond-expand (jird-zlib (provide config-have-zlib) (export config-have-zlib)) (else))
(cond-expand (jird-sqlite (provide config-have-sqlite) (export config-have-sqlite)) (else))

;; Whether the program can use :std/text/zlib.
(def config-enable-zlib (cond-expand (jird-zlib #t) (else #f)))
;; Whether the program can use :std/db/sqlite.
(def config-enable-sqlite (cond-expand (jird-sqlite #t) (else #f)))
