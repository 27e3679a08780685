;; Iterators, and loops over them.
(export (import: ./iter/iterators ./iter/loops))
