;; The optional libraries that the program can use, for `cond-expand` and as values.
(export config-have-zlib config-enable-zlib config-have-sqlite config-enable-sqlite)

(cond-expand (jird-zlib (provide config-have-zlib)) (else))
(cond-expand (jird-sqlite (provide config-have-sqlite)) (else))
(def config-enable-zlib (cond-expand (jird-zlib #t) (else #f)))
(def config-enable-sqlite (cond-expand (jird-sqlite #t) (else #f)))
