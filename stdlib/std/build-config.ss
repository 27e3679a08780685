;; The optional libraries that this jird has, for `cond-expand` and as values.
(export config-have-zlib config-enable-zlib config-have-sqlite config-enable-sqlite)

(provide config-have-zlib config-have-sqlite)
(def config-enable-zlib #t)
(def config-enable-sqlite #t)
